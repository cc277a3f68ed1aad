package main

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/pageclass/pageclass/train"
)

// The groups of the flags that say how a model is trained.
const (
	trainingGroup = "Training"
	papersGroup   = "Papers"
)

// trainingFlags say how a model is trained. Those left unset keep the preset's value.
type trainingFlags struct {
	Snippets bool   `help:"The input is snippets, not pages."`
	Facts    string `placeholder:"FILE" help:"The true facts of pages, as JSON Lines by id, to train or measure extraction too."`

	Lists      string    `group:"Training" placeholder:"FILE" help:"Word lists that replace the built-in ones of the same names."`
	Costs      []float64 `group:"Training" placeholder:"C" help:"The values of the SVM's C to try."`
	Confidence *float64  `group:"Training" placeholder:"FRACTION" help:"The probability from which the model matches."`
	Seed       uint64    `group:"Training" placeholder:"N" help:"Sets the folds and the solver's order."`

	Preset string `group:"Papers" default:"default" help:"The settings to start from: default, paper, or for snippets S1 to S9, H1 to H4 or HB1 to HB4."`
	pageTrainingFlags
	snippetTrainingFlags
}

// Validate is kong's hook for checking values.
func (f *trainingFlags) Validate() error {
	if f.Snippets && f.Facts != "" {
		return errors.New("--facts has no effect on snippets")
	}
	return nil
}

type snippetTrainingFlags struct {
	Lambda        *float64         `group:"Papers" placeholder:"WEIGHT" help:"Snippets: of the SVM's score."`
	Mu            *float64         `group:"Papers" placeholder:"WEIGHT" help:"Snippets: of the heuristic's score."`
	Fields        []string         `group:"Papers" placeholder:"FIELD" help:"Snippets: what the SVM reads: title, summary, domain, folders, similar, wording, url, cues, spelling."`
	Grams         *int             `group:"Papers" placeholder:"N" help:"Snippets: the most stems in a term, from 1 to 3."`
	Terms         *int             `group:"Papers" placeholder:"N" help:"Snippets: the terms that the SVM keeps; 0 keeps all."`
	Statistic     *train.Statistic `group:"Papers" placeholder:"NAME" help:"Snippets: what ranks terms: information-gain or chi-square."`
	TitleWeight   *float64         `group:"Papers" placeholder:"WEIGHT" help:"Snippets: of a hit in the heuristic's title lists."`
	SummaryWeight *float64         `group:"Papers" placeholder:"WEIGHT" help:"Snippets: of a hit in its summary lists."`
	SiteWeight    *float64         `group:"Papers" placeholder:"WEIGHT" help:"Snippets: of a hit in its site lists."`
	ListSize      *int             `group:"Papers" placeholder:"N" help:"Snippets: the entries that each of its lists is filled up to."`
}

type pageTrainingFlags struct {
	Groups           []string `group:"Papers" placeholder:"GROUP" help:"Pages: the feature groups to use: terms, buy, brands, appraisal, textual, url, zones, attributes, prices, schema, structure, cues."`
	ShopTerms        *int     `group:"Papers" placeholder:"N" help:"Pages: the stems kept in each zone for the shop SVM; 0 keeps all."`
	ReviewTerms      *int     `group:"Papers" placeholder:"N" help:"Pages: the same for the review SVM."`
	ShopsAsNegatives *bool    `group:"Papers" negatable:"" help:"Pages: train the review SVM against shops too."`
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
	switch {
	case !reflect.ValueOf(f.snippetTrainingFlags).IsZero():
		return s, errors.New("the flags for training on snippets need --snippets")
	case f.Preset == "paper":
		s = train.PaperPageSettings()
	case f.Preset != "default":
		return s, fmt.Errorf("preset %q is not default or paper", f.Preset)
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
	return s, s.Check()
}

func (f *trainingFlags) snippetSettings() (s train.SnippetSettings, err error) {
	if !reflect.ValueOf(f.pageTrainingFlags).IsZero() {
		return s, errors.New("the flags for training on pages do not go with --snippets")
	}
	if s = train.DefaultSnippetSettings(); f.Preset != "default" {
		if s, err = train.PaperSnippetSettings(f.Preset); err != nil {
			return s, fmt.Errorf("preset %w", err)
		}
	}
	s.Seed = f.Seed
	overrideList(&s.Costs, f.Costs)
	overrideList(&s.Fields, f.Fields)
	override(&s.Confidence, f.Confidence)
	override(&s.Grams, f.Grams)
	override(&s.Terms, f.Terms)
	override(&s.Statistic, f.Statistic)
	override(&s.Lambda, f.Lambda)
	override(&s.Mu, f.Mu)
	override(&s.TitleWeight, f.TitleWeight)
	override(&s.SummaryWeight, f.SummaryWeight)
	override(&s.SiteWeight, f.SiteWeight)
	override(&s.ListSize, f.ListSize)
	return s, s.Check()
}
