package labelled

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"math"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/correct"
	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/fit"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// CorrectOptions configure a correction. The zero value corrects the embedded model.
type CorrectOptions struct {
	From        *model.Model
	MaxPageSize int64
}

// Correction is a corrected model, and how it came out.
type Correction struct {
	Model    *model.Model
	Fixes    []Fix
	Failures []error
	Notes    []string
}

// Fix is one given page, as classifiers of the old model and the new judge it.
type Fix struct {
	ID            string
	Label         pageclass.Label
	Kind          pageclass.Kind // empty if the row has none, or the model cannot have it
	Before, After pageclass.Result
	Outcome       Outcome
}

// Outcome is what a correction did for a page.
type Outcome string

// The outcomes.
const (
	Mended       Outcome = "mended"
	RightAlready Outcome = "right already"
	StillWrong   Outcome = "still wrong"
)

// Correct reads labelled pages and corrects a model with them. A missing or unknown label is an error.
func Correct(pages iter.Seq[crawl.Page], o CorrectOptions) (*Correction, error) {
	before, err := o.classifier(o.From)
	if err != nil {
		return nil, err
	}
	corrector, err := correct.New(before.Model())
	if err != nil {
		return nil, err
	}
	done := &Correction{}
	stored, err := done.read(pages, corrector, cmp.Or(o.MaxPageSize, pageclass.DefaultMaxPageSize))
	if err != nil {
		return nil, err
	}
	if done.Model, done.Notes, err = corrector.Correct(); err != nil {
		return nil, err
	}
	after, err := o.classifier(done.Model)
	if err != nil {
		return nil, err
	}
	for i, page := range stored {
		if err := done.Fixes[i].judge(page, before, after); err != nil {
			return nil, err
		}
	}
	return done, nil
}

// classifier refuses no page that the correction took.
func (o CorrectOptions) classifier(m *model.Model) (*pageclass.Classifier, error) {
	return pageclass.New(pageclass.Options{Model: m, MaxPageSize: o.MaxPageSize, MaxURLSize: math.MaxInt})
}

// read returns the page of each fix.
func (done *Correction) read(pages iter.Seq[crawl.Page], corrector *correct.Corrector, maxSize int64) (stored []storedPage, err error) {
	var html bytes.Buffer
	for p := range pages {
		if p.Skipped != "" {
			continue
		}
		html.Reset()
		if err := p.Load(&html, maxSize); err != nil {
			done.Failures = append(done.Failures, fmt.Errorf("%s: %w", p.ID, err))
			continue
		}
		c, err := newCase(p.ID, p.URL, p.Notes, fit.PageClasses)
		if err != nil {
			return nil, err
		}
		kind, err := corrector.Add(correct.Page{About: p.Page, HTML: html.Bytes(), Label: c.Truth, Kind: c.Kind})
		if err != nil {
			done.Failures = append(done.Failures, fmt.Errorf("%s: %w", p.ID, err))
			continue
		}
		done.Fixes, stored = append(done.Fixes, Fix{ID: p.ID, Label: c.Truth, Kind: kind}), append(stored, store(html.Bytes(), p.Page))
	}
	if len(stored) == 0 {
		return nil, becauseOf("there is no labelled page to correct the model with", done.Failures)
	}
	return stored, nil
}

func (f *Fix) judge(page storedPage, before, after *pageclass.Classifier) (err error) {
	if f.Before, err = page.classify(before); err != nil {
		return err
	}
	if f.After, err = page.classify(after); err != nil {
		return err
	}
	switch {
	case !f.agrees(f.After):
		f.Outcome = StillWrong
	case f.agrees(f.Before):
		f.Outcome = RightAlready
	default:
		f.Outcome = Mended
	}
	return nil
}

func (f *Fix) agrees(r pageclass.Result) bool {
	return r.Label == f.Label && (f.Kind == "" || r.Kind == f.Kind)
}

func (p storedPage) classify(c *pageclass.Classifier) (pageclass.Result, error) {
	page, about, err := p.altered(evaluate.Unaltered)
	if err != nil {
		return pageclass.Result{}, err
	}
	return c.Classify(page, about)
}
