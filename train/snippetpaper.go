package train

import (
	"fmt"
	"iter"
	"slices"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/fields"
	"github.com/pageclass/pageclass/internal/parallel"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/pageclass"
)

// SnippetPaperTables rebuilds the tables of Thet, Na and Khoo: each configuration in 10-fold cross-validation
// on training, grouped by site, and then on test. failures are the rows that could not be read.
func SnippetPaperTables(training, test iter.Seq[crawl.Snippet]) (tables []Table, failures []error, err error) {
	data, err := readSnippets(nil, training, test)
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
		rows, err := parallel.Collect(names, data.paperRow)
		if err != nil {
			return nil, data.set.failures, err
		}
		t := newTable(family.title, "id", "10-fold accuracy", "balanced", "F1", "test accuracy", "balanced", "F1")
		t.Rows = append(t.Rows, rows...)
		tables = append(tables, t)
	}
	return tables, data.set.failures, nil
}

func (data *Snippets) paperRow(name string) ([]string, error) {
	s, err := PaperSnippetSettings(name)
	if err != nil {
		return nil, err
	}
	hasSimilar := slices.ContainsFunc(data.set.keys, func(k terms.Key) bool { return k.Zone() == fields.Similar })
	if slices.Contains(s.Fields, "similar") && !hasSimilar {
		return []string{name, "not measured", "-", "-", "not measured", "-", "-"}, nil
	}
	r := data.recipe(s)
	r.uncalibrated = true
	row, whole := []string{name}, splitByPart(data.set.examples)
	for _, folds := range [][]fold{splitBySite(whole.train, 10, s.Seed), {whole}} {
		report, err := data.set.validate(r, folds, "")
		if err != nil {
			return nil, err
		}
		t := report.Tally(pageclass.Review)
		row = append(row, percent(t.Accuracy()), fraction(t.BalancedAccuracy()), fraction(t.F1()))
	}
	return row, nil
}
