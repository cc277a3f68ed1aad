package labelled

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/fit"
	"github.com/pageclass/pageclass/internal/parallel"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

// EvaluatePages judges labelled pages with a classifier, on all cores.
func EvaluatePages(c *pageclass.Classifier, pages iter.Seq[crawl.Page]) (*evaluate.Report, error) {
	rows := crawl.Map(pages, func(p crawl.Page) judgedRow { return judgedRow{Row: p.Classify(c), notes: p.Notes} })
	return reportOf(rows, c.Model(), fit.PageClasses)
}

// EvaluateFacts is [EvaluatePages] that also scores what the classifier extracts.
func EvaluateFacts(c *pageclass.Classifier, pages iter.Seq[crawl.Page], f *Facts) (*evaluate.Report, error) {
	if f == nil {
		return EvaluatePages(c, pages)
	}
	ids := map[string]bool{}
	rows := func(yield func(judgedRow) bool) {
		for row := range crawl.Map(pages, func(p crawl.Page) judgedRow { return f.judge(c, p) }) {
			if ids[row.ID] = true; !yield(row) {
				return
			}
		}
	}
	r, err := reportOf(rows, c.Model(), fit.PageClasses)
	if err != nil {
		return nil, err
	}
	r.Failures, r.Notes = slices.Concat(f.failures, r.Failures), f.noteUnused(ids)
	return r, nil
}

func (f *Facts) judge(c *pageclass.Classifier, p crawl.Page) judgedRow {
	return judgePage(p, func(page io.Reader) (evaluate.Verdict, error) { return f.verdict(c, page, p) })
}

// verdict only classifies if f is nil.
func (f *Facts) verdict(c *pageclass.Classifier, page io.Reader, p crawl.Page) (evaluate.Verdict, error) {
	if f == nil {
		result, err := c.Classify(page, p.Page)
		return evaluate.Verdict{Result: result}, err
	}
	known, _ := newCase(p.ID, p.URL, p.Notes, fit.PageClasses) // whoever takes the row tells of a bad label
	return f.extract(c, page, p.Page, known)
}

func judgePage(p crawl.Page, judge func(page io.Reader) (evaluate.Verdict, error)) judgedRow {
	row := judgedRow{Row: crawl.Row{ID: p.ID, URL: p.URL, Skipped: p.Skipped}, notes: p.Notes}
	if p.Skipped != "" {
		return row
	}
	page, err := p.Open()
	if err == nil {
		defer page.Close()
		var v evaluate.Verdict
		v, err = judge(page)
		row.Result, row.facts = v.Result, v.Facts
	}
	if err != nil {
		row.Error = err.Error()
	}
	return row
}

// EvaluateSnippets judges labelled snippets with a classifier, on all cores.
func EvaluateSnippets(c *snippet.Classifier, snippets iter.Seq[crawl.Snippet]) (*evaluate.Report, error) {
	rows := parallel.Map(snippets, func(s crawl.Snippet) judgedRow { return judgedRow{Row: s.Classify(c), notes: s.Notes} })
	return reportOf(rows, c.Model(), fit.SnippetClasses)
}

type judgedRow struct {
	crawl.Row
	notes crawl.Notes
	facts evaluate.Facts
}

func (r judgedRow) verdict() evaluate.Verdict {
	return evaluate.Verdict{Result: r.Result, Facts: r.facts}
}

func (r judgedRow) failure() error { return fmt.Errorf("%s: %s", r.ID, r.Error) }

func newReport(m *model.Model, classes []pageclass.Label) *evaluate.Report {
	return &evaluate.Report{Method: "model " + m.ID(), Classes: classes}
}

func reportOf(rows iter.Seq[judgedRow], m *model.Model, classes []pageclass.Label) (*evaluate.Report, error) {
	r := newReport(m, classes)
	for row := range rows {
		switch c, err := newCase(row.ID, row.URL, row.notes, classes); {
		case row.Skipped != "":
		case row.Error != "":
			r.Failures = append(r.Failures, row.failure())
		case err != nil:
			r.Failures = append(r.Failures, err)
		default:
			r.Cases = append(r.Cases, row.verdict().Of(c))
		}
	}
	if len(r.Cases) == 0 {
		return nil, becauseOf("there is no labelled input to evaluate", r.Failures)
	}
	return r, nil
}

// becauseOf returns an error that tells of a problem and the first few of its causes.
func becauseOf(problem string, causes []error) error {
	return errors.Join(errors.New(problem), errors.Join(causes[:min(len(causes), 3)]...))
}
