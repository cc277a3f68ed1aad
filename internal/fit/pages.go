package fit

import (
	"bytes"
	"crypto/sha256"
	"maps"
	"slices"

	"github.com/pageclass/pageclass/internal/features"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// PageClasses are the labels that a page model tells from Other.
var PageClasses = []pageclass.Label{features.ShopClass: pageclass.Shop, features.ReviewClass: pageclass.Review}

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
	extractor *features.Extractor
}

// NewPages returns an empty set. own lists replace the built-in ones of the same names.
func NewPages(own model.Lists) (*Pages, error) {
	lists, err := features.BuiltInLists()
	if err != nil {
		return nil, err
	}
	maps.Copy(lists, own)
	d := newDataset(features.ModelSchema, lists, PageClasses)
	return &Pages{d, features.NewExtractor(features.NewVocabulary(d.dict))}, nil
}

// Add takes the next example. A page that cannot be judged keeps its place, but no model learns from it.
func (data *Pages) Add(p Page, truth pageclass.Label, site string) error {
	doc, err := data.extractor.Read(bytes.NewReader(p.html), p.about.URL, p.about.ContentType, text.LanguageOf(p.about.Lang))
	if err != nil {
		return err
	}
	var counts []terms.Count
	if doc.Obstacle == "" {
		counts = slices.Clone(doc.Counts)
	}
	data.add(truth, site, p.about.URL, append(p.digest[:], p.about.ContentType...), counts)
	return nil
}

// Seal ends the adding. Call it once, before [Pages.Trainer].
func (data *Pages) Seal() { data.seal(minFeatureSites) }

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
