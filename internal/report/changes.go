package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/pageclass/pageclass/internal/evaluate"
)

// The orders in which changes are shown.
var (
	aspects = []evaluate.Aspect{evaluate.OfLabel, evaluate.OfKind}
	effects = []evaluate.Effect{evaluate.Broken, evaluate.Mended, evaluate.StillWrong, evaluate.Unjudged}
)

// changes are the inputs on which two models disagree. All are counted, but not all need be listed.
type changes struct {
	Total  int                                         `json:"total"`
	Counts map[evaluate.Aspect]map[evaluate.Effect]int `json:"counts"`
	Shifts []shiftCount                                `json:"shifts"`
	Listed []evaluate.Change                           `json:"listed"`
}

type shiftCount struct {
	evaluate.Shift
	Count int `json:"count"`
}

func changesOf(of *evaluate.Comparison) changes {
	c := changes{
		Counts: map[evaluate.Aspect]map[evaluate.Effect]int{},
		Shifts: []shiftCount{}, Listed: append([]evaluate.Change{}, of.Changes...),
	}
	for _, aspect := range aspects {
		c.Counts[aspect] = map[evaluate.Effect]int{}
		for _, effect := range effects {
			c.Counts[aspect][effect] = of.Count(aspect, effect)
		}
	}
	for shift, count := range of.Shifts {
		c.Total += count
		c.Shifts = append(c.Shifts, shiftCount{shift, count})
	}
	slices.SortFunc(c.Shifts, func(a, b shiftCount) int {
		return cmp.Or(compareShifts(a.Shift, b.Shift), b.Count-a.Count, slices.Compare(shiftCells(a.Shift), shiftCells(b.Shift)))
	})
	slices.SortStableFunc(c.Listed, func(a, b evaluate.Change) int { return compareShifts(a.Shift, b.Shift) })
	return c
}

func compareShifts(a, b evaluate.Shift) int {
	return cmp.Or(slices.Index(aspects, a.Aspect)-slices.Index(aspects, b.Aspect), slices.Index(effects, a.Effect)-slices.Index(effects, b.Effect))
}

func shiftCells(s evaluate.Shift) []string {
	return []string{string(s.Aspect), string(s.Effect), answerCell(s.From), answerCell(s.To)}
}

func answerCell(a evaluate.Answer) string {
	if a.Kind == "" {
		return a.Label.String()
	}
	return a.Label.String() + "/" + a.Kind
}

func (c changes) tables(title string) []Table {
	counts := NewTable(title, "change of")
	for _, aspect := range aspects {
		counts.Add(string(aspect))
	}
	for _, effect := range effects {
		counts.addColumn(string(effect), func(i int) string { return strconv.Itoa(c.Counts[aspects[i]][effect]) })
	}
	shifts := NewTable("From the other model's answer to the model's", "change of", "effect", "from", "to", "count")
	for _, s := range c.Shifts {
		shifts.Add(append(shiftCells(s.Shift), strconv.Itoa(s.Count))...)
	}
	return withRows(counts, shifts, c.listTable())
}

func (c changes) listTable() Table {
	t := NewTable("Inputs that changed", "change of", "effect", "from", "to", "truth", "id", "URL")
	if len(c.Listed) < c.Total {
		t.Title += fmt.Sprintf(": %d of %d, with only the first %d unjudged labels and kinds each", len(c.Listed), c.Total, evaluate.MaxListed)
	}
	for _, change := range c.Listed {
		truth := unnamed
		if change.Truth != (evaluate.Answer{}) {
			truth = answerCell(change.Truth)
		}
		t.Add(append(shiftCells(change.Shift), truth, change.ID, change.URL)...)
	}
	return t
}
