package main

import (
	"fmt"
	"os"

	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/train"
)

// trainingFlags say how a model is trained. Those left unset keep the preset's value.
type trainingFlags struct {
	Preset     string    `group:"Training" default:"default" help:"The settings to start from: default or paper."`
	Lists      string    `group:"Training" placeholder:"FILE" help:"Word lists that replace the built-in ones of the same names."`
	Costs      []float64 `group:"Training" placeholder:"C" help:"The values of the SVM's C to try."`
	Confidence *float64  `group:"Training" placeholder:"FRACTION" help:"The probability from which the model matches."`
	Seed       uint64    `group:"Training" placeholder:"N" help:"Sets the folds and the solver's order."`

	Groups           []string `group:"Training on pages" placeholder:"GROUP" help:"The feature groups to use: terms, buy, brands, appraisal, textual, url, zones, attributes, prices, schema, structure, cues."`
	ShopTerms        *int     `group:"Training on pages" placeholder:"N" help:"The stems kept in each zone for the shop SVM; 0 keeps all."`
	ReviewTerms      *int     `group:"Training on pages" placeholder:"N" help:"The same for the review SVM."`
	ShopsAsNegatives *bool    `group:"Training on pages" negatable:"" help:"Train the review SVM against shops too."`
}

func override[T any](setting, flag *T) {
	if flag != nil {
		*setting = *flag
	}
}

func overrideList[T any](setting *[]T, flag []T) {
	if len(flag) > 0 {
		*setting = flag
	}
}

func (f *trainingFlags) pageSettings() (train.PageSettings, error) {
	s := train.DefaultPageSettings()
	switch f.Preset {
	case "default":
	case "paper":
		s = train.PaperPageSettings()
	default:
		return s, usageError{fmt.Errorf("preset %q is not default or paper", f.Preset)}
	}
	s.Seed = f.Seed
	overrideList(&s.Costs, f.Costs)
	for _, svm := range []*train.SVMSettings{&s.Shop, &s.Review} {
		overrideList(&svm.Groups, f.Groups)
		override(&svm.Confidence, f.Confidence)
	}
	override(&s.Shop.Terms, f.ShopTerms)
	override(&s.Review.Terms, f.ReviewTerms)
	override(&s.ShopsAsNegatives, f.ShopsAsNegatives)
	if err := s.Check(); err != nil {
		return s, usageError{err}
	}
	return s, nil
}

func (f *trainingFlags) readLists() (lists model.Lists, err error) {
	if f.Lists == "" {
		return lists, nil
	}
	file, err := os.Open(f.Lists)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if lists, err = model.ReadLists(file); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Lists, err)
	}
	return lists, nil
}

func (f *trainingFlags) readPages(s streams, input *inputFlags, altered bool) (*train.Pages, train.PageSettings, error) {
	settings, err := f.pageSettings()
	if err != nil {
		return nil, settings, err
	}
	lists, err := f.readLists()
	if err != nil {
		return nil, settings, err
	}
	pages, err := train.ReadPages(input.pages(s, nil), train.PageOptions{
		Lists: lists, MaxPageSize: int64(input.MaxPageSize), AlteredCopies: altered,
	})
	return pages, settings, err
}

type trainCommand struct {
	inputFlags
	Output string `short:"o" required:"" placeholder:"FILE" help:"Where to write the model."`
	trainingFlags
}

func (c *trainCommand) Run(s streams) error {
	m, failures, err := c.train(s)
	inputErr := s.warnAll(failures)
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

func (c *trainCommand) train(s streams) (m *model.Model, failures []error, err error) {
	pages, settings, err := c.readPages(s, &c.inputFlags, false)
	if err != nil {
		return nil, nil, err
	}
	m, err = pages.Train(settings)
	return m, pages.Failures(), err
}
