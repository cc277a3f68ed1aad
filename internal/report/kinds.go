package report

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/pageclass/pageclass/internal/evaluate"
)

// kindTable has no rows if no input states a kind, and the kinds' own figures only if the model names kinds.
func kindTable(r *evaluate.Report) Table {
	heading, _ := labelCounts(r, allInputs.keep)
	t := NewTable("By kind", slices.Concat([]string{"truth", "kind", "count"}, heading, []string{"label right"})...)
	if !slices.ContainsFunc(r.Cases, evaluate.StatesKind) {
		return t
	}
	kinds := trueKinds(r)
	tallies := make([]evaluate.Tally, len(kinds))
	for i, kind := range kinds {
		isOfKind := func(c evaluate.Case) bool { return evaluate.TrueKind(c) == kind }
		_, counts := labelCounts(r, isOfKind)
		t.Add(slices.Concat([]string{kind.Label.String(), cmp.Or(kind.Name, unnamed), strconv.Itoa(r.Count(isOfKind))},
			counts, []string{Fraction(evaluate.LabelAccuracy(r, kind))})...)
		if kind.Name != "" {
			tallies[i] = evaluate.TallyKind(r, kind)
		}
	}
	if namesKinds(r) {
		t.addColumn("kind precision", func(i int) string { return Fraction(tallies[i].Precision()) })
		t.addColumn("recall", func(i int) string { return Fraction(tallies[i].Recall()) })
		t.addColumn("F1", func(i int) string { return Fraction(tallies[i].F1()) })
	}
	return t
}

// trueKinds returns each kind of the inputs once, by label and then by name.
func trueKinds(r *evaluate.Report) (kinds []evaluate.Kind) {
	for _, c := range r.Cases {
		kinds = append(kinds, evaluate.TrueKind(c))
	}
	order := labels(r)
	slices.SortFunc(kinds, func(a, b evaluate.Kind) int {
		return cmp.Or(slices.Index(order, a.Label)-slices.Index(order, b.Label), cmp.Compare(a.Name, b.Name))
	})
	return slices.Compact(kinds)
}

// namesKinds reports whether there are answers of the classifier's to compare with the rows' own kinds.
func namesKinds(r *evaluate.Report) bool {
	return slices.ContainsFunc(r.Cases, func(c evaluate.Case) bool { return evaluate.StatesKind(c) && c.CalledKind != "" })
}
