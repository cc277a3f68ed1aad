package train

import (
	"iter"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/labelled"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/snippet"
)

// Snippets is labelled snippets, read and ready for training.
type Snippets struct{ data *labelled.Snippets }

// ReadSnippets is [ReadPages] for snippets. lists replace the built-in ones of the same
// names: the cues, and the heuristic's six, which are then not filled up from the data.
func ReadSnippets(snippets iter.Seq[crawl.Snippet], lists model.Lists) (*Snippets, error) {
	data, err := labelled.ReadSnippets(lists, snippets)
	if err != nil {
		return nil, err
	}
	return &Snippets{data}, nil
}

// Failures returns an error for each row that could not be read.
func (s *Snippets) Failures() []error { return s.data.Failures }

// Notes is as [Pages.Notes].
func (s *Snippets) Notes() []string { return s.data.Examples.Notes() }

// Train makes a model of all the snippets.
func (s *Snippets) Train(settings SnippetSettings) (*model.Model, error) {
	t, err := s.data.Examples.Trainer(settings)
	if err != nil {
		return nil, err
	}
	return t.Train()
}

// CrossValidate classifies each snippet with a model trained without its site. All that
// training finds, the heuristic's lists included, is found anew within each fold.
func (s *Snippets) CrossValidate(settings SnippetSettings, folds int) (*Report, error) {
	t, err := s.data.Examples.Trainer(settings)
	if err != nil {
		return nil, err
	}
	return s.data.Experiment(t).CrossValidate(folds, settings.Seed)
}

// EvaluateSnippets judges labelled snippets with a classifier, on all cores.
func EvaluateSnippets(classifier *snippet.Classifier, snippets iter.Seq[crawl.Snippet]) (*Report, error) {
	return labelled.EvaluateSnippets(classifier, snippets)
}
