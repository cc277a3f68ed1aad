package main

import (
	"iter"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/snippet"
)

type snippetCommand struct {
	sourceFlags
	modelFlags
	reviewFlags
	rowFlags
}

func (c *snippetCommand) Run(s streams) error {
	classifier, err := newSnippetClassifier(&c.sourceFlags, &c.modelFlags, &c.reviewFlags)
	if err != nil {
		return err
	}
	return labelFormat.write(s, &c.rowFlags, c.Paths, func(s streams, progress func(int64)) iter.Seq[crawl.Row] {
		return mapped(c.snippets(s, progress), func(row crawl.Snippet) crawl.Row { return row.Classify(classifier) })
	})
}

func mapped[In, Out any](inputs iter.Seq[In], f func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		inputs(func(in In) bool { return yield(f(in)) })
	}
}

func newSnippetClassifier(source *sourceFlags, file *modelFlags, f *reviewFlags) (*snippet.Classifier, error) {
	m, err := file.load()
	if err != nil {
		return nil, err
	}
	c, err := snippet.New(snippet.Options{
		Model: m, Share: float64(f.ReviewShare), Precision: float64(f.Precision), Threshold: threshold(f.ReviewThreshold),
		MaxSize: int(source.MaxSnippetSize),
	})
	if err != nil {
		return nil, usageError{err}
	}
	return c, nil
}
