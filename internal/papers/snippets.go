package papers

import (
	"fmt"
	"iter"
	"slices"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/fit"
	"github.com/pageclass/pageclass/internal/labelled"
	"github.com/pageclass/pageclass/internal/parallel"
	"github.com/pageclass/pageclass/internal/report"
	"github.com/pageclass/pageclass/pageclass"
)

// SnippetTables rebuilds the tables of Thet, Na and Khoo: each configuration in 10-fold cross-validation
// on training, grouped by site, and then on test. failures are the rows that could not be read.
func SnippetTables(training, test iter.Seq[crawl.Snippet]) (tables []report.Table, failures []error, err error) {
	data, err := labelled.ReadSnippets(nil, training, test)
	if err != nil {
		return nil, nil, err
	}
	for _, family := range []struct {
		title, prefix string
		size          int
	}{{"Tables 1 and 2. SVM", "S", 9}, {"Tables 4 and 5. Heuristic", "H", 4}, {"Tables 6 and 7. Hybrid", "HB", 4}} {
		var names []string
		for i := range family.size {
			names = append(names, fmt.Sprint(family.prefix, i+1))
		}
		rows, err := parallel.Collect(names, func(name string) ([]string, error) { return snippetRow(data, name) })
		if err != nil {
			return nil, data.Failures, err
		}
		t := report.NewTable(family.title, "id", "10-fold accuracy", "balanced", "F1", "test accuracy", "balanced", "F1")
		t.Rows = append(t.Rows, rows...)
		tables = append(tables, t)
	}
	return tables, data.Failures, nil
}

func snippetRow(data *labelled.Snippets, name string) ([]string, error) {
	s, err := fit.PaperSnippetSettings(name)
	if err != nil {
		return nil, err
	}
	if slices.Contains(s.Fields, "similar") && !data.Examples.HasSimilar() {
		return []string{name, "not measured", "-", "-", "not measured", "-", "-"}, nil
	}
	trainer, err := data.Examples.Trainer(s)
	if err != nil {
		return nil, err
	}
	whole := data.Experiment(trainer.Uncalibrated())
	whole.Alterations = nil
	training := whole
	training.Cases = whole.Cases[:data.PartSizes[0]]

	validated, err := training.CrossValidate(10, s.Seed)
	if err != nil {
		return nil, err
	}
	tested, err := whole.HoldOut(len(training.Cases))
	if err != nil {
		return nil, err
	}
	return slices.Concat([]string{name}, snippetFigures(validated), snippetFigures(tested)), nil
}

func snippetFigures(r *evaluate.Report) []string {
	t := r.Tally(pageclass.Review)
	return []string{report.Percent(t.Accuracy()), report.Fraction(t.BalancedAccuracy()), report.Fraction(t.F1())}
}
