package report

import (
	"slices"
	"strconv"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/pageclass"
)

func labels(r *evaluate.Report) []pageclass.Label {
	return append(slices.Clone(r.Classes), pageclass.Other)
}

// calledLabels has Unknown too if any input was called so.
func calledLabels(r *evaluate.Report) []pageclass.Label {
	if slices.ContainsFunc(r.Cases, func(c evaluate.Case) bool { return c.Label == pageclass.Unknown }) {
		return append(labels(r), pageclass.Unknown)
	}
	return labels(r)
}

func calledHeading(called []pageclass.Label) (heading []string) {
	for _, label := range called {
		heading = append(heading, "called "+label.String())
	}
	return heading
}

// labelCounts is how many inputs were given each label.
type labelCounts map[pageclass.Label]int

func countLabels(r *evaluate.Report, called []pageclass.Label) labelCounts {
	counts := labelCounts{}
	for _, label := range called {
		counts[label] = r.Count(func(c evaluate.Case) bool { return c.Label == label })
	}
	return counts
}

func (counts labelCounts) cells(called []pageclass.Label) (cells []string) {
	for _, label := range called {
		cells = append(cells, strconv.Itoa(counts[label]))
	}
	return cells
}

type confusion []confusionRow

type confusionRow struct {
	Truth     pageclass.Label `json:"truth"`
	Called    labelCounts     `json:"called"`
	Recall    number          `json:"recall"`
	Precision number          `json:"precision"`
}

func measureConfusion(r *evaluate.Report) (rows confusion) {
	for _, truth := range labels(r) {
		counts := countLabels(r.Where(func(c evaluate.Case) bool { return c.Truth == truth }), calledLabels(r))
		tally := r.Tally(truth)
		rows = append(rows, confusionRow{truth, counts, number(tally.Recall()), number(tally.Precision())})
	}
	return rows
}

func (rows confusion) table(title string, called []pageclass.Label) Table {
	t := NewTable(title, slices.Concat([]string{"truth"}, calledHeading(called), []string{"recall", "precision"})...)
	for _, row := range rows {
		t.Add(slices.Concat([]string{row.Truth.String()}, row.Called.cells(called), []string{row.Recall.fraction(), row.Precision.fraction()})...)
	}
	return t
}

// Confusion counts the labels given to the inputs of each true label.
func Confusion(r *evaluate.Report, title string) Table {
	return measureConfusion(r).table(title, calledLabels(r))
}
