package train

import (
	"iter"
	"slices"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/labelled"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// Pages is labelled pages, read and ready for training.
type Pages struct{ data *labelled.Pages }

// PageOptions configure the reading of labelled pages. The zero value is ready to use.
//
// Lists replace the built-in word lists of the same names, MaxPageSize is as in [pageclass.Options],
// ForValidation keeps the pages in memory, compressed, for [Pages.CrossValidate], and Facts
// train the rankers that choose a product's facts. A model without those extracts with the embedded ones.
type PageOptions = labelled.PageOptions

// ReadPages extracts the features of labelled pages. A missing or unknown label is an
// error. A page that cannot be read or judged is left out, and listed by [Pages.Failures].
func ReadPages(pages iter.Seq[crawl.Page], o PageOptions) (*Pages, error) {
	data, err := labelled.ReadPages(o, pages)
	if err != nil {
		return nil, err
	}
	return &Pages{data}, nil
}

// Failures returns an error for all that training leaves out: bad rows of facts, pages that could not be read, then those that are unknown.
func (p *Pages) Failures() []error { return slices.Concat(p.data.Failures, p.data.Unknown) }

// Notes returns what the trainings so far had to say that stopped none of them, such as that the solver reached its iteration limit.
func (p *Pages) Notes() []string { return p.data.Notes() }

// Train makes a model of all the pages.
func (p *Pages) Train(s PageSettings) (*model.Model, error) {
	t, err := p.data.Examples.Trainer(s)
	if err != nil {
		return nil, err
	}
	return p.data.Train(t)
}

// CrossValidate classifies each page with a model trained without its site. Term selection, C, calibration,
// thresholds and any rankers are all found anew within each fold. The pages must have been read with ForValidation.
func (p *Pages) CrossValidate(s PageSettings, folds int) (*Report, error) {
	t, err := p.data.Examples.Trainer(s)
	if err != nil {
		return nil, err
	}
	e, err := p.data.Experiment(t)
	if err != nil {
		return nil, err
	}
	return e.CrossValidate(folds, s.Seed)
}

// EvaluatePages judges labelled pages with a classifier, on all cores.
func EvaluatePages(classifier *pageclass.Classifier, pages iter.Seq[crawl.Page]) (*Report, error) {
	return labelled.EvaluatePages(classifier, pages)
}
