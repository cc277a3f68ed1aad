// Package correct changes a model of pages so that it gives a few pages their labels and kinds, with no other training data.
//
// Nothing tells how a change would fall on other pages but each feature's scale, which is its inverse document frequency.
// So rare features carry the change, and new ones, such as a site's own words and class names. No intercept moves.
package correct

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"slices"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
)

// Page is a page with what it should be judged as.
type Page struct {
	About result.Page
	HTML  []byte
	Label result.Label
	Kind  string // optional
}

// Corrector collects pages, and then corrects its model once.
type Corrector struct {
	draft   *draft
	counter *counts.PageCounter
	pages   []*page
	digest  hash.Hash
	notes   []string
}

// page is a Page that has been read.
type page struct {
	label  result.Label
	kind   string
	counts [][]terms.Count // by zone, with each step of a ladder
	words  []terms.WordID
}

// New returns a Corrector of a model that a classifier of pages accepts.
func New(parent *model.Model) (*Corrector, error) {
	d, err := newDraft(parent)
	if err != nil {
		return nil, err
	}
	c := &Corrector{draft: d, counter: counts.NewPageCounter(d.dictionary), digest: sha256.New()}
	fmt.Fprintln(c.digest, d.Digest)
	return c, nil
}

// Add takes a page, or says why it is left out. It returns the page's kind, unless the model cannot have it.
func (c *Corrector) Add(p Page) (result.Kind, error) {
	if err := linear.CheckKind(p.Kind); err != nil {
		return "", err
	}
	doc, err := c.counter.Read(bytes.NewReader(p.HTML), p.About, int64(len(p.HTML)))
	words := c.draft.dictionary.TakeWords()
	if err != nil {
		return "", err
	}
	if doc.WhyUnknown != "" {
		return "", fmt.Errorf("left out as unknown: %s", doc.WhyUnknown)
	}
	if p.Kind != "" && len(c.draft.kindsOf(p.Label)) == 0 { // a label's only kind would be given to all its pages
		if note := fmt.Sprintf("the model has no kinds of %s, so those of the rows are not used", p.Label); !slices.Contains(c.notes, note) {
			c.notes = append(c.notes, note)
		}
		p.Kind = ""
	}
	read := &page{label: p.Label, kind: p.Kind, words: slices.Clone(words)}
	for zone, inZone := range doc.Counts {
		read.counts = append(read.counts, slices.Collect(counts.PageSchema.Features(linear.Zone(zone), inZone)))
	}
	c.pages = append(c.pages, read)
	fmt.Fprintf(c.digest, "%q %q %s %q %x\n", p.About.URL, p.About.ContentType, p.Label, p.Kind, sha256.Sum256(p.HTML))
	return result.Kind(p.Kind), nil
}

// Correct returns the corrected model, and notes on the kinds. It is the last use of the Corrector.
func (c *Corrector) Correct() (*model.Model, []string, error) {
	d := c.draft
	// The kinds go first: a class's margin depends on theirs, and not the other way.
	known := len(d.Heads)
	d.correctKinds(c.pages)
	for _, h := range d.Heads[known:] {
		c.notes = append(c.notes, fmt.Sprintf("%q is a new kind of %s", h.Name, h.KindOf))
	}
	for class := range counts.PageSchema.Classes {
		d.correctClass(class, c.pages)
	}
	d.learnWords(c.pages)
	d.Examples, d.Digest = d.Examples+len(c.pages), hex.EncodeToString(c.digest.Sum(nil))
	m, err := model.New(d.Spec)
	return m, c.notes, err
}
