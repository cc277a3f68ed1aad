package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/pageclass"
)

// Tables returns all the figures of the report, less the tables that would have nothing to say.
func Tables(r *evaluate.Report) []Table {
	tables := []Table{scoreTable(r), Confusion(r, "Confusion matrix"), summaryTable(r), groupTable(r), languageTable(r), kindTable(r)}
	return slices.DeleteFunc(append(tables, factTables(r)...), func(t Table) bool { return t.isEmpty() })
}

func scoreTable(r *evaluate.Report) Table {
	t := NewTable(fmt.Sprintf("%d inputs, %s", len(r.Cases), r.Method),
		"class", "inputs", "count", "precision", "recall", "F1", "95% interval", "balanced accuracy")
	groups := append([]evaluate.Group{allInputs.of(r)}, subsets(r,
		part{"English", func(c evaluate.Case) bool { return c.Lang == "en" }},
		part{"Russian", func(c evaluate.Case) bool { return c.Lang == "ru" }},
		notEnglishOrRussian,
		part{"with a URL", func(c evaluate.Case) bool { return c.URL != "" }},
	)...)
	for _, class := range r.Classes {
		for _, g := range groups {
			tally := g.Tally(class)
			low, high := evaluate.F1Interval(g.Report, class)
			t.Add(slices.Concat([]string{class.String(), g.Name}, tallyCells(tally),
				[]string{Fraction(low) + " to " + Fraction(high), Fraction(tally.BalancedAccuracy())})...)
		}
	}
	return t
}

func labels(r *evaluate.Report) []pageclass.Label {
	return append(slices.Clone(r.Classes), pageclass.Other)
}

// labelCounts returns a heading and a row of how many cases were given each label.
func labelCounts(r *evaluate.Report, keep func(evaluate.Case) bool) (heading, counts []string) {
	for _, label := range append(labels(r), pageclass.Unknown) {
		if label != pageclass.Unknown || r.Count(func(c evaluate.Case) bool { return c.Label == label }) > 0 {
			heading = append(heading, "called "+label.String())
			counts = append(counts, strconv.Itoa(r.Count(func(c evaluate.Case) bool { return c.Label == label && keep(c) })))
		}
	}
	return heading, counts
}

// Confusion counts the labels given to the inputs of each true label.
func Confusion(r *evaluate.Report, title string) Table {
	heading, _ := labelCounts(r, allInputs.keep)
	t := NewTable(title, slices.Concat([]string{"truth"}, heading, []string{"recall", "precision"})...)
	for _, truth := range labels(r) {
		_, counts := labelCounts(r, func(c evaluate.Case) bool { return c.Truth == truth })
		tally := r.Tally(truth)
		t.Add(slices.Concat([]string{truth.String()}, counts, []string{Fraction(tally.Recall()), Fraction(tally.Precision())})...)
	}
	return t
}

func summaryTable(r *evaluate.Report) Table {
	t := NewTable("Other figures", "figure", "value")
	t.Add("false alarms among other", Percent(r.FalseAlarmRate()))
	if len(r.Classes) > 1 {
		t.Add("pages that match both SVMs", strconv.Itoa(r.Count(evaluate.MatchesBoth)))
	}
	for _, class := range r.Classes {
		t.Add("expected calibration error, "+class.String(), Fraction(r.CalibrationError(class)))
	}
	if namesKinds(r) {
		for _, label := range labels(r) {
			t.Add("kind right where the label is, "+label.String(), Percent(evaluate.KindAccuracy(r, label)))
		}
	}
	if namesLanguages(r) {
		t.Add("lang right", Percent(evaluate.LanguageAccuracy(r)))
	}
	for _, a := range evaluate.Alterations(r) {
		t.Add("labels changed with "+a.Name, Percent(a.Changed))
		for _, class := range r.Classes {
			t.Add(class.String()+" F1 with "+a.Name, Fraction(a.Report.Tally(class).F1()))
		}
	}
	return t
}

// Mistakes lists the inputs that got a wrong label, the most confident mistake first.
func Mistakes(r *evaluate.Report) Table {
	t := NewTable("Wrong labels", "id", "truth", "called")
	for _, class := range r.Classes {
		t.Rows[0] = append(t.Rows[0], class.String()+" margin")
	}
	t.Rows[0] = append(t.Rows[0], "kind", "language", "URL")
	gravity := func(c evaluate.Case) (worst float64) {
		for _, class := range r.Classes {
			if score := c.Score(class); score.Match != (c.Truth == class) {
				worst = max(worst, math.Abs(score.Margin))
			}
		}
		return worst
	}
	wrong := r.Where(func(c evaluate.Case) bool { return c.Label != c.Truth }).Cases
	slices.SortStableFunc(wrong, func(a, b evaluate.Case) int { return cmp.Compare(gravity(b), gravity(a)) })
	for _, c := range wrong {
		cells := []string{c.ID, c.Truth.String(), c.Label.String()}
		for _, class := range r.Classes {
			cells = append(cells, fmt.Sprintf("%+.2f", c.Score(class).Margin))
		}
		t.Add(append(cells, c.Kind, c.Lang, c.URL)...)
	}
	return t
}
