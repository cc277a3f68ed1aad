package crawl

import (
	"cmp"
	"fmt"
	"io"
	"iter"

	"github.com/pageclass/pageclass/snippet"
)

// Snippet is one row of a file of search snippets.
type Snippet struct {
	ID string
	snippet.Snippet
	Notes Notes
	// Err says why the row cannot be read, and where it is.
	Err error
}

type snippetRow struct {
	ID scalar `json:"id"`
	snippet.Snippet
	notesRow
}

// Snippets yields the rows of a stream of JSON Lines, each as soon as it has arrived. name goes into errors.
func (r Reader) Snippets(name string, in io.Reader) iter.Seq[Snippet] {
	return func(yield func(Snippet) bool) {
		for l := range r.lines(name, r.tracked(in)) {
			var row snippetRow
			err := decode(l, &row)
			if err != nil {
				err = fmt.Errorf("%s: %w", l.place(), err)
			}
			if !yield(Snippet{ID: cmp.Or(string(row.ID), l.place()), Snippet: row.Snippet, Notes: row.notes(), Err: err}) {
				return
			}
		}
	}
}

// Classify judges the snippet.
func (s Snippet) Classify(c *snippet.Classifier) Row {
	if s.Err != nil {
		return newRow(s.ID, s.URL, nil, s.Err)
	}
	result, err := c.Classify(s.Snippet)
	return newRow(s.ID, s.URL, &result, err)
}

// Explain judges the snippet and says why.
func (s Snippet) Explain(c *snippet.Classifier) ExplainedRow {
	if s.Err != nil {
		return ExplainedRow{Row: newRow(s.ID, s.URL, nil, s.Err)}
	}
	e, err := c.Explain(s.Snippet)
	return ExplainedRow{Row: newRow(s.ID, s.URL, &e.Result, err), WhyReview: e.WhyReview}
}
