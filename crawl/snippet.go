package crawl

import (
	"cmp"
	"fmt"
	"io"
	"iter"

	"github.com/pageclass/pageclass/internal/limit"
	"github.com/pageclass/pageclass/snippet"
)

// Snippet is one row of a file of search snippets.
type Snippet struct {
	ID string
	snippet.Snippet
	Notes Notes
	// Kept has the fields of the row that [Reader.Keep] names.
	Kept Fields
	// Err says why the row cannot be read, and where it is.
	Err error
}

type snippetRow struct {
	ID scalar `json:"id"`
	snippet.Snippet
	notesRow

	// The names that search APIs use.
	Name        optional `json:"name"`
	Link        optional `json:"link"`
	Href        optional `json:"href"`
	DisplayURL  optional `json:"displayUrl"`
	DisplayLink optional `json:"displayLink"`
	Excerpt     optional `json:"snippet"`
	Description optional `json:"description"`
	Content     optional `json:"content"`
	Body        optional `json:"body"`
}

func (r Reader) snippetOfLine(l line) Snippet {
	var row snippetRow
	err := decode(l, &row)
	s := Snippet{ID: cmp.Or(clipped(row.ID), l.place()), Snippet: row.Snippet, Notes: row.notes(l.file), Kept: l.fields(r.Keep)}
	s.Title = cmp.Or(s.Title, string(row.Name))
	s.URL = cmp.Or(s.URL, string(cmp.Or(row.Link, row.Href, row.DisplayURL, row.DisplayLink)))
	s.Summary = cmp.Or(s.Summary, string(cmp.Or(row.Excerpt, row.Description, row.Content, row.Body)))
	if len(s.URL) > maxEchoed {
		s.URL, err = "", limit.Error("URL", maxEchoed)
	}
	if err != nil {
		s.Err = fmt.Errorf("%s: %w", l.place(), err)
	}
	return s
}

// Snippets yields the rows of a stream of JSON Lines, each as soon as it has arrived. name goes into errors.
func (r Reader) Snippets(name string, in io.Reader) iter.Seq[Snippet] {
	return func(yield func(Snippet) bool) {
		for l := range r.lines(name, newSource(in, r.Progress)) {
			if !yield(r.snippetOfLine(l)) {
				return
			}
		}
	}
}

// Classify judges the snippet.
func (s Snippet) Classify(c *snippet.Classifier) Row {
	if s.Err != nil {
		return s.row(snippet.Result{}, s.Err)
	}
	result, err := c.Classify(s.Snippet)
	return s.row(result, err)
}

// Explain judges the snippet and says why.
func (s Snippet) Explain(c *snippet.Classifier) ExplainedRow {
	if s.Err != nil {
		return ExplainedRow{Row: s.row(snippet.Result{}, s.Err)}
	}
	e, err := c.Explain(s.Snippet)
	return ExplainedRow{Row: s.row(e.Result, err), WhyReview: e.WhyReview}
}

func (s Snippet) row(result snippet.Result, err error) Row {
	row := newRow(s.ID, s.URL, result, err)
	row.Kept = s.Kept
	return row
}
