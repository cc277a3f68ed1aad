package main

import (
	"cmp"
	"io"
	"iter"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/snippet"
)

type snippetCommand struct {
	sourceFlags
	modelFlags
	reviewFlags
	rowFlags
	keepFlag
}

func (c *snippetCommand) Run(s streams) error {
	classifier, err := newSnippetClassifier(&c.sourceFlags, &c.modelFlags, &c.reviewFlags)
	if err != nil {
		return err
	}
	if err := cmp.Or(c.checkOnly(classifier.Model), c.applyTo(&c.sourceFlags, snippetFields)); err != nil {
		return err
	}
	count, isTable := tally{listsLabels: true}, c.wantsTable(s) && len(c.Keep) == 0
	err = withProgress(s, c.Paths, func(s streams, advance func(int64)) error {
		write := labelFormat.start(s.out, &c.rowFlags, isTable)
		rows := mapped(c.snippets(s, advance), func(row crawl.Snippet) crawl.Row { return row.Classify(classifier) })
		return writeEach(s.out, rows, func(row crawl.Row, w io.Writer) error {
			count.add(row)
			return write(row, w)
		})
	})
	return count.close(s, err)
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
