package fit

import (
	"bytes"
	"crypto/sha256"
	"maps"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// PageClasses are the labels that a page model tells from Other.
var PageClasses = counts.PageSchema.Classes

// Page is a page ready to be added to [Pages].
type Page struct {
	about  pageclass.Page
	html   []byte
	digest [sha256.Size]byte
}

// NewPage does the work on a page that needs no dictionary, and so may run on all cores.
func NewPage(html []byte, about pageclass.Page) Page { return Page{about, html, sha256.Sum256(html)} }

// Pages is labelled pages, as the counts of their features.
type Pages struct {
	*dataset
	counter *counts.PageCounter
}

// NewPages returns an empty set. own lists replace the built-in ones of the same names.
func NewPages(own model.Lists) (*Pages, error) {
	lists, err := text.PageLists()
	if err != nil {
		return nil, err
	}
	maps.Copy(lists, own)
	d, err := newDataset(counts.PageSchema, lists)
	if err != nil {
		return nil, err
	}
	return &Pages{d, counts.NewPageCounter(d.dict)}, nil
}

// Add takes the next example. A page that cannot be judged keeps its place, but no model learns from it, and whyUnknown says why.
func (data *Pages) Add(p Page, truth pageclass.Label, kind, site string) (whyUnknown string, err error) {
	if err := linear.CheckKind(kind); err != nil {
		return "", err
	}
	doc, err := data.counter.Read(bytes.NewReader(p.html), p.about, int64(len(p.html)))
	if err != nil {
		return "", err
	}
	var views []view
	if doc.WhyUnknown == "" {
		views = append(views, data.view(doc.Counts))
	}
	data.add(truth, kind, site, p.about.URL, append(p.digest[:], p.about.ContentType...), views...)
	return doc.WhyUnknown, nil
}

// Seal ends the adding. Call it once, before [Pages.Trainer].
func (data *Pages) Seal() {
	data.forgetRare(minFeatureSites)
	data.counter = nil
	data.dict.DropLookups()
}

// Trainer fails if a setting is out of range, or a label has too few examples.
func (data *Pages) Trainer(s PageSettings) (Trainer, error) {
	r, err := s.recipe()
	if err != nil {
		return Trainer{}, err
	}
	return data.trainer(r)
}

// Language returns the name that results give to the language of a tag such as "en-GB".
func Language(tag string) string { return text.LanguageOf(tag).String() }
