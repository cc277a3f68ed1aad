package main

import (
	"cmp"
	"fmt"

	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/train"
)

type trainCommand struct {
	inputFlags
	Output string `short:"o" required:"" placeholder:"FILE" help:"Where to write the model."`
	From   string `placeholder:"builtin|FILE" help:"Correct this model with the rows, however few, instead of training from nothing."`
	trainingFlags
}

func (c *trainCommand) Run(s streams) error {
	if c.From != "" {
		return c.correct(s)
	}
	if err := c.reserveOutput(s, "--output", c.Output, c.Lists, c.Facts); err != nil {
		return err
	}
	t, err := c.read(s, &c.inputFlags, false)
	if err != nil {
		return err
	}
	inputErr := s.warnAll(t.failures)
	m, err := t.train()
	printNotes(s, t.notes())
	if err != nil {
		return err
	}
	if err := m.Save(c.Output); err != nil {
		return err
	}
	spec := m.Spec()
	fmt.Fprintf(s.err, "wrote model %s to %s: %d features from %d %s\n", m.ID(), c.Output, len(spec.Features), spec.Examples, spec.Kind)
	return inputErr
}

// training is labelled pages or snippets together with their settings.
type training struct {
	train         func() (*model.Model, error)
	crossValidate func(folds int) (*train.Report, error)
	failures      []error
	notes         func() []string
}

func printNotes(s streams, notes []string) {
	for _, note := range notes {
		fmt.Fprintln(s.err, "pageclass: note:", note)
	}
}

type labelled[Settings any] interface {
	Train(Settings) (*model.Model, error)
	CrossValidate(Settings, int) (*train.Report, error)
	Failures() []error
	Notes() []string
}

func bind[Settings any](data labelled[Settings], s Settings) *training {
	return &training{
		train:         func() (*model.Model, error) { return data.Train(s) },
		crossValidate: func(folds int) (*train.Report, error) { return data.CrossValidate(s, folds) },
		failures:      data.Failures(),
		notes:         data.Notes,
	}
}

func (f *trainingFlags) read(s streams, input *inputFlags, forValidation bool) (*training, error) {
	lists, err := readOptional(f.Lists, model.ReadLists)
	if err != nil {
		return nil, err
	}
	if f.Snippets {
		settings, err := f.snippetSettings()
		if err != nil {
			return nil, usageError{err}
		}
		snippets, err := train.ReadSnippets(input.snippets(s, nil), lists)
		if err != nil {
			return nil, err
		}
		return bind(snippets, settings), nil
	}
	settings, err := f.pageSettings()
	if err != nil {
		return nil, usageError{err}
	}
	facts, err := readOptional(f.Facts, train.ReadFacts)
	if err != nil {
		return nil, err
	}
	pages, err := train.ReadPages(input.pages(s, nil),
		train.PageOptions{Lists: lists, MaxPageSize: int64(input.MaxPageSize), ForValidation: forValidation, Facts: facts})
	if err := cmp.Or(s.refusal.err(), err); err != nil {
		return nil, err
	}
	return bind(pages, settings), nil
}
