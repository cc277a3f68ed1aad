package train

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/pageclass/pageclass/pageclass"
)

// Table is figures ready to print. Its cells may hold text from the input, which the printer must escape.
type Table struct {
	Title string
	Rows  [][]string // the first is the heading
}

func newTable(title string, heading ...string) Table { return Table{title, [][]string{heading}} }

func (t *Table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

func fraction(x float64) string {
	if math.IsNaN(x) {
		return "-"
	}
	return strconv.FormatFloat(x, 'f', 3, 64)
}

func percent(x float64) string {
	if math.IsNaN(x) {
		return "-"
	}
	return strconv.FormatFloat(100*x, 'f', 2, 64) + "%"
}

// Tables returns all the figures of the report.
func (r *Report) Tables() []Table {
	tables := []Table{r.scoreTable(), r.confusionTable("Confusion matrix"), r.summaryTable(), r.webTable()}
	if r.count(func(c Case) bool { return c.Kind != "" }) > 0 {
		tables = append(tables, r.kindTable())
	}
	return tables
}

func (r *Report) scoreTable() Table {
	t := newTable(fmt.Sprintf("%d inputs, %s", len(r.Cases), r.Method),
		"class", "inputs", "count", "precision", "recall", "F1", "95% interval", "balanced accuracy")
	parts := []struct {
		name string
		keep func(Case) bool
	}{
		{"all", func(Case) bool { return true }},
		{"English", func(c Case) bool { return c.Lang == "en" }},
		{"Russian", func(c Case) bool { return c.Lang == "ru" }},
		{"other languages", func(c Case) bool { return c.Lang == "other" }},
		{"with a URL", func(c Case) bool { return c.URL != "" }},
	}
	for _, class := range r.Classes {
		for i, p := range parts {
			part := r.Where(p.keep)
			if len(part.Cases) == 0 || i == len(parts)-1 && len(part.Cases) == len(r.Cases) {
				continue
			}
			tally := part.Tally(class)
			low, high := part.f1Interval(class)
			t.add(class.String(), p.name, strconv.Itoa(tally.Hits+tally.Misses), fraction(tally.Precision()),
				fraction(tally.Recall()), fraction(tally.F1()), fraction(low)+" to "+fraction(high), fraction(tally.BalancedAccuracy()))
		}
	}
	return t
}

func (r *Report) labels() []pageclass.Label { return append(slices.Clone(r.Classes), pageclass.Other) }

// labelCounts returns a heading and a row of how many cases were given each label.
func (r *Report) labelCounts(keep func(Case) bool) (heading, counts []string) {
	for _, label := range append(r.labels(), pageclass.Unknown) {
		if label != pageclass.Unknown || r.count(func(c Case) bool { return c.Label == label }) > 0 {
			heading = append(heading, "called "+label.String())
			counts = append(counts, strconv.Itoa(r.count(func(c Case) bool { return c.Label == label && keep(c) })))
		}
	}
	return heading, counts
}

func (r *Report) confusionTable(title string) Table {
	heading, _ := r.labelCounts(func(Case) bool { return true })
	t := newTable(title, slices.Concat([]string{"truth"}, heading, []string{"recall", "precision"})...)
	for _, truth := range r.labels() {
		_, counts := r.labelCounts(func(c Case) bool { return c.Truth == truth })
		tally := r.Tally(truth)
		t.add(slices.Concat([]string{truth.String()}, counts, []string{fraction(tally.Recall()), fraction(tally.Precision())})...)
	}
	return t
}

func (r *Report) summaryTable() Table {
	t := newTable("Other figures", "figure", "value")
	t.add("false alarms among other", percent(r.FalseAlarmRate()))
	if len(r.Classes) > 1 {
		t.add("pages that match both SVMs", strconv.Itoa(r.count(matchesBoth)))
	}
	for _, class := range r.Classes {
		t.add("expected calibration error, "+class.String(), fraction(r.CalibrationError(class)))
	}
	for i, alteration := range r.alterations {
		altered := r.Where(func(c Case) bool { return c.altered[i] != pageclass.Unknown })
		changed := altered.count(func(c Case) bool { return c.altered[i] != c.Label })
		t.add("labels changed with "+alteration, percent(ratio(changed, len(altered.Cases))))
		for j := range altered.Cases {
			altered.Cases[j].Label = altered.Cases[j].altered[i]
		}
		for _, class := range r.Classes {
			t.add(class.String()+" F1 with "+alteration, fraction(altered.Tally(class).F1()))
		}
	}
	return t
}

// webTable reweighs the cases to the web's mix, with default options and with that mix stated.
func (r *Report) webTable() Table {
	t := newTable("Expected at the web's mix", "class", "share", "mix stated", "precision", "recall")
	weights, rest := map[pageclass.Label]float64{}, 1.0
	for _, class := range r.Classes {
		tally := r.Tally(class)
		weights[class], rest = webShares[class]/float64(tally.Hits+tally.Misses), rest-webShares[class]
	}
	weights[pageclass.Other] = rest / float64(r.count(func(c Case) bool { return c.Truth == pageclass.Other }))

	for _, class := range r.Classes {
		for _, stated := range []bool{false, true} {
			var called, right float64
			for _, c := range r.Cases {
				if !stated && c.Label != class || stated && c.webLabel != class {
					continue
				}
				if called += weights[c.Truth]; c.Truth == class {
					right += weights[c.Truth]
				}
			}
			t.add(class.String(), percent(webShares[class]), map[bool]string{false: "no", true: "yes"}[stated],
				fraction(right/called), fraction(right/webShares[class]))
		}
	}
	return t
}

func (r *Report) kindTable() Table {
	type kind struct {
		truth pageclass.Label
		name  string
	}
	var kinds []kind
	for _, c := range r.Cases {
		kinds = append(kinds, kind{c.Truth, c.Kind})
	}
	slices.SortFunc(kinds, func(a, b kind) int {
		return cmp.Or(slices.Index(r.labels(), a.truth)-slices.Index(r.labels(), b.truth), cmp.Compare(a.name, b.name))
	})
	heading, _ := r.labelCounts(func(Case) bool { return true })
	t := newTable("By kind", slices.Concat([]string{"truth", "kind", "count"}, heading, []string{"right"})...)
	for _, k := range slices.Compact(kinds) {
		is := func(c Case) bool { return kind{c.Truth, c.Kind} == k }
		_, counts := r.labelCounts(is)
		right := ratio(r.count(func(c Case) bool { return is(c) && c.Label == c.Truth }), r.count(is))
		t.add(slices.Concat([]string{k.truth.String(), k.name, strconv.Itoa(r.count(is))}, counts, []string{fraction(right)})...)
	}
	return t
}

// Mistakes lists the inputs that got a wrong label, the most confident mistake first.
func (r *Report) Mistakes() Table {
	t := newTable("Wrong labels", "id", "truth", "called")
	for _, class := range r.Classes {
		t.Rows[0] = append(t.Rows[0], class.String()+" margin")
	}
	t.Rows[0] = append(t.Rows[0], "kind", "language", "URL")
	gravity := func(c Case) (worst float64) {
		for _, class := range r.Classes {
			if score := c.score(class); score.Match != (c.Truth == class) {
				worst = max(worst, math.Abs(score.Margin))
			}
		}
		return worst
	}
	wrong := filter(r.Cases, func(c Case) bool { return c.Label != c.Truth })
	slices.SortStableFunc(wrong, func(a, b Case) int { return cmp.Compare(gravity(b), gravity(a)) })
	for _, c := range wrong {
		cells := []string{c.ID, c.Truth.String(), c.Label.String()}
		for _, class := range r.Classes {
			cells = append(cells, fmt.Sprintf("%+.2f", c.score(class).Margin))
		}
		t.add(append(cells, c.Kind, c.Lang, c.URL)...)
	}
	return t
}
