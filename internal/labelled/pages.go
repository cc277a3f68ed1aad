package labelled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/facts"
	"github.com/pageclass/pageclass/internal/fit"
	"github.com/pageclass/pageclass/internal/sheet"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// PageOptions configure the reading of labelled pages. The zero value is ready to use.
type PageOptions struct {
	// Lists replace the built-in lists of the same names. Any others are new cues.
	Lists model.Lists
	// MaxPageSize is as in [pageclass.Options].
	MaxPageSize int64
	// ForValidation keeps the pages in memory, compressed. Cross-validation needs them, and training does not.
	ForValidation bool
	// Facts, if there are any, train the rankers that choose a product's facts, and are scored in cross-validation.
	Facts *Facts
}

// Pages is labelled pages, read and ready for training.
type Pages struct {
	Rows
	Examples *fit.Pages
	// Unknown has an error for each case that no model learns from, since it cannot be judged. Unlike a failure, it counts in an evaluation.
	Unknown []error

	options   PageOptions
	stored    []storedPage          // of each case, if read for validation
	withFacts map[int]facts.Example // by case
	notes     []string
}

// ReadPages reads the parts of an input into one set. A missing or unknown label is an error.
func ReadPages(o PageOptions, parts ...iter.Seq[crawl.Page]) (*Pages, error) {
	examples, err := fit.NewPages(o.Lists)
	if err != nil {
		return nil, err
	}
	data := &Pages{Examples: examples, options: o, withFacts: map[int]facts.Example{}}
	ids := map[string]bool{}
	for _, pages := range parts {
		data.startPart()
		for p := range crawl.Map(pages, o.load) {
			ids[p.ID] = true
			if err := data.addPage(p); err != nil {
				return nil, err
			}
		}
	}
	examples.Seal()
	if f := o.Facts; f != nil {
		data.Failures, data.notes = slices.Concat(f.failures, data.Failures), f.noteUnused(ids)
	}
	return data, nil
}

// Notes returns what the reading and the trainings so far had to say that stopped none of them.
func (data *Pages) Notes() []string { return slices.Concat(data.notes, data.Examples.Notes()) }

// loadedPage is a page after the work on it that runs on all cores.
type loadedPage struct {
	crawl.Page
	example fit.Page
	stored  storedPage
	sheet   *sheet.Sheet // if it has facts
}

func (o PageOptions) load(page crawl.Page) loadedPage {
	var html bytes.Buffer
	page.Err = page.Load(&html, cmp.Or(o.MaxPageSize, pageclass.DefaultMaxPageSize))
	p := loadedPage{Page: page, example: fit.NewPage(html.Bytes(), page.Page)}
	if o.ForValidation {
		p.stored = store(html.Bytes(), page.Page)
	}
	if page.Err == nil && o.Facts.has(page.ID) {
		p.sheet = sheet.Read(html.Bytes(), page.Page)
	}
	return p
}

func (data *Pages) addPage(p loadedPage) error {
	if p.Skipped != "" {
		return nil
	}
	if p.Err != nil {
		data.fail(p.ID, p.Err)
		return nil //nolint:nilerr // the page is reported, and the rest go on
	}
	c, err := newCase(p.ID, p.URL, p.Notes, fit.PageClasses)
	if err != nil {
		return err
	}
	data.add(c)
	if data.options.ForValidation {
		data.stored = append(data.stored, p.stored)
	}
	whyUnknown, err := data.Examples.Add(p.example, c.Truth, c.Kind, c.Site)
	if whyUnknown != "" {
		data.Unknown = append(data.Unknown, fmt.Errorf("%s: left out as unknown: %s", p.ID, whyUnknown))
	} else if p.sheet != nil {
		data.withFacts[len(data.Cases)-1] = facts.Example{Sheet: p.sheet, Truth: data.options.Facts.truthOf(c.ID, c.Truth)}
	}
	return err
}

// Experiment judges the pages from their bytes, by classifiers of the models that t makes.
func (data *Pages) Experiment(t fit.Trainer) (evaluate.Experiment, error) {
	if !data.options.ForValidation {
		return evaluate.Experiment{}, errors.New("cross-validation needs the pages themselves: read them with PageOptions.ForValidation")
	}
	e := evaluate.Experiment{Classes: fit.PageClasses, Cases: data.Cases, Failures: data.Failures, Alterations: pageAlterations}
	e.Train = func(inputs []int) (evaluate.Judge, error) {
		m, err := data.trainOn(t, inputs)
		if err != nil {
			return nil, err
		}
		// No limit may refuse a page that training took.
		c, err := pageclass.New(pageclass.Options{Model: m, MaxPageSize: data.options.MaxPageSize, MaxURLSize: math.MaxInt})
		if err != nil {
			return nil, err
		}
		return func(input, alteration int) (evaluate.Verdict, error) { return data.judge(c, input, alteration) }, nil
	}
	return e, nil
}

func (data *Pages) judge(c *pageclass.Classifier, input, alteration int) (v evaluate.Verdict, err error) {
	page, about, err := data.stored[input].altered(alteration)
	if err != nil {
		return v, err
	}
	if f := data.options.Facts; f != nil && alteration == evaluate.Unaltered {
		return f.extract(c, page, about, data.Cases[input])
	}
	v.Result, err = c.Classify(page, about)
	return v, err
}
