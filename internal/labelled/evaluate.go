package labelled

import (
	"errors"
	"fmt"
	"iter"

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
	rows := crawl.Map(pages, func(p crawl.Page) judgedRow { return judgedRow{p.Classify(c), p.Notes} })
	return reportOf(rows, c.Model(), fit.PageClasses)
}

// EvaluateSnippets judges labelled snippets with a classifier, on all cores.
func EvaluateSnippets(c *snippet.Classifier, snippets iter.Seq[crawl.Snippet]) (*evaluate.Report, error) {
	rows := parallel.Map(snippets, func(s crawl.Snippet) judgedRow { return judgedRow{s.Classify(c), s.Notes} })
	return reportOf(rows, c.Model(), fit.SnippetClasses)
}

type judgedRow struct {
	crawl.Row
	notes crawl.Notes
}

func reportOf(rows iter.Seq[judgedRow], m *model.Model, classes []pageclass.Label) (*evaluate.Report, error) {
	r := &evaluate.Report{Method: "model " + m.ID(), Classes: classes}
	for row := range rows {
		switch c, err := newCase(row.ID, row.URL, row.notes, classes); {
		case row.Skipped != "":
		case row.Error != "":
			r.Failures = append(r.Failures, fmt.Errorf("%s: %s", row.ID, row.Error))
		case err != nil:
			r.Failures = append(r.Failures, err)
		default:
			r.Cases = append(r.Cases, evaluate.Judged(c, row.Result))
		}
	}
	if len(r.Cases) == 0 {
		causes := r.Failures[:min(len(r.Failures), 3)]
		return nil, errors.Join(errors.New("there is no labelled input to evaluate"), errors.Join(causes...))
	}
	return r, nil
}
