package labelled

import (
	"errors"
	"iter"
	"math"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/fit"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

// Snippets is labelled snippets, read and ready for training.
type Snippets struct {
	Rows
	Examples *fit.Snippets

	stored []snippet.Snippet // of each case
}

// ReadSnippets is [ReadPages] for snippets.
func ReadSnippets(lists model.Lists, parts ...iter.Seq[crawl.Snippet]) (*Snippets, error) {
	examples, err := fit.NewSnippets(lists)
	if err != nil {
		return nil, err
	}
	data := &Snippets{Examples: examples}
	for _, snippets := range parts {
		data.startPart()
		for s := range snippets {
			c, labelErr := newCase(s.ID, s.URL, s.Notes, fit.SnippetClasses)
			if s.Err == nil {
				s.Err = examples.Add(s.Snippet, c.Truth, c.Site)
			}
			switch {
			case s.Err != nil: // a row that is left out needs no label
				data.fail(s.ID, s.Err)
			case labelErr != nil:
				return nil, labelErr
			default:
				data.add(c)
				data.stored = append(data.stored, s.Snippet)
			}
		}
	}
	examples.Seal()
	return data, nil
}

// Experiment judges the snippets by classifiers of the models that t makes.
func (data *Snippets) Experiment(t fit.Trainer) evaluate.Experiment {
	e := evaluate.Experiment{Classes: fit.SnippetClasses, Cases: data.Cases, Failures: data.Failures}
	for _, alteration := range fit.SnippetAlterations {
		e.Alterations = append(e.Alterations, alteration.Name)
	}
	e.Train = func(inputs []int) (evaluate.Judge, error) {
		m, err := t.TrainOn(inputs)
		if err != nil {
			return nil, err
		}
		// No limit may refuse a snippet that training took.
		c, err := snippet.New(snippet.Options{Model: m, MaxSize: math.MaxInt})
		if err != nil {
			return nil, err
		}
		return func(input, alteration int) (evaluate.Verdict, error) {
			result, err := classifySnippet(c, data.stored[input], alteration)
			return evaluate.Verdict{Result: result}, err
		}, nil
	}
	return e
}

func classifySnippet(c *snippet.Classifier, s snippet.Snippet, alteration int) (pageclass.Result, error) {
	if alteration != evaluate.Unaltered {
		s = fit.SnippetAlterations[alteration].Apply(s)
	}
	result, err := c.Classify(s)
	if errors.Is(err, snippet.ErrEmpty) { // the alteration left no word
		return pageclass.Result{Label: pageclass.Unknown}, nil
	}
	return result, err
}
