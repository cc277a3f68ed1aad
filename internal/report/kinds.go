package report

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/pageclass"
)

// kindFigures are those of the inputs of one true kind.
type kindFigures struct {
	Truth         pageclass.Label `json:"truth"`
	Kind          string          `json:"kind,omitempty"`
	Count         int             `json:"count"`
	Called        labelCounts     `json:"called"`
	LabelAccuracy number          `json:"label_accuracy"`
	// Scores are the kind's own, and nil if the model names no kinds.
	Scores *scores `json:"scores,omitempty"`
}

// measureKinds finds nothing if no input states a kind.
func measureKinds(r *evaluate.Report) (kinds []kindFigures) {
	if !slices.ContainsFunc(r.Cases, evaluate.StatesKind) {
		return nil
	}
	isNamed, called := namesKinds(r), calledLabels(r)
	for _, kind := range trueKinds(r) {
		ofKind := r.Where(func(c evaluate.Case) bool { return evaluate.TrueKind(c) == kind })
		k := kindFigures{
			Truth: kind.Label, Kind: kind.Name, Count: len(ofKind.Cases),
			Called: countLabels(ofKind, called), LabelAccuracy: number(evaluate.LabelAccuracy(r, kind)),
		}
		if isNamed {
			var tally evaluate.Tally
			if kind.Name != "" {
				tally = evaluate.TallyKind(r, kind)
			}
			k.Scores = new(scoresOf(tally))
		}
		kinds = append(kinds, k)
	}
	return kinds
}

func (f *Figures) kindTable() Table {
	called := calledLabels(f.report)
	t := NewTable("By kind", slices.Concat([]string{"truth", "kind", "count"}, calledHeading(called), []string{"label right"})...)
	for _, k := range f.Kinds {
		t.Add(slices.Concat([]string{k.Truth.String(), cmp.Or(k.Kind, unnamed), strconv.Itoa(k.Count)},
			k.Called.cells(called), []string{k.LabelAccuracy.fraction()})...)
	}
	if len(f.Kinds) > 0 && f.Kinds[0].Scores != nil {
		t.addColumn("kind precision", func(i int) string { return f.Kinds[i].Scores.Precision.fraction() })
		t.addColumn("recall", func(i int) string { return f.Kinds[i].Scores.Recall.fraction() })
		t.addColumn("F1", func(i int) string { return f.Kinds[i].Scores.F1.fraction() })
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
