package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/pageclass"
)

// Figures is all that is said of a report. Its tables, its JSON and its HTML page only lay these out.
type Figures struct {
	Method    string            `json:"method"`
	Inputs    int               `json:"inputs"`
	Failed    int               `json:"failed,omitempty"`
	Classes   []pageclass.Label `json:"classes"`
	Scores    []classScores     `json:"scores"`
	Confusion confusion         `json:"confusion"`
	summary
	Groups    []group       `json:"groups,omitempty"`
	Languages []group       `json:"languages,omitempty"`
	Kinds     []kindFigures `json:"kinds,omitempty"`
	Facts     *factFigures  `json:"facts,omitempty"`
	Mistakes  []mistake     `json:"mistakes"`

	report *evaluate.Report
}

// Measure takes the figures of a report.
func Measure(r *evaluate.Report) *Figures {
	return &Figures{
		Method: r.Method, Inputs: len(r.Cases), Failed: len(r.Failures), Classes: r.Classes,
		Scores: measureScores(r), Confusion: measureConfusion(r), summary: summarize(r),
		Groups: measureGroups(r), Languages: measureLanguages(r), Kinds: measureKinds(r),
		Facts: measureFacts(r), Mistakes: findMistakes(r), report: r,
	}
}

// Tables returns the figures less the mistakes, and less the tables that would have nothing to say.
func (f *Figures) Tables() []Table {
	return withRows(append([]Table{
		f.scoreTable(), f.Confusion.table("Confusion matrix", calledLabels(f.report)), f.summaryTable(),
		f.groupTable("group", f.Groups), f.groupTable("language", f.Languages), f.kindTable(),
	}, f.Facts.tables()...)...)
}

// scores say how many inputs are of a class, and how well they were found.
type scores struct {
	Count     int    `json:"count"`
	Precision number `json:"precision"`
	Recall    number `json:"recall"`
	F1        number `json:"f1"`
}

func scoresOf(t evaluate.Tally) scores {
	return scores{t.Hits + t.Misses, number(t.Precision()), number(t.Recall()), number(t.F1())}
}

func (s scores) cells() []string {
	return []string{strconv.Itoa(s.Count), s.Precision.fraction(), s.Recall.fraction(), s.F1.fraction()}
}

// interval is one of 95%.
type interval struct {
	Low  number `json:"low"`
	High number `json:"high"`
}

func (i interval) cell(format func(number) string) string {
	return format(i.Low) + " to " + format(i.High)
}

// classScores are the headline figures of a class, on all the inputs or on a part.
type classScores struct {
	Class  pageclass.Label `json:"class"`
	Inputs string          `json:"inputs"`
	scores
	F1Interval       interval `json:"f1_interval"`
	BalancedAccuracy number   `json:"balanced_accuracy"`
}

func measureScores(r *evaluate.Report) (all []classScores) {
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
			all = append(all, classScores{class, g.Name, scoresOf(tally), interval{number(low), number(high)}, number(tally.BalancedAccuracy())})
		}
	}
	return all
}

// overall returns the figures of a class on all the inputs.
func (f *Figures) overall(class pageclass.Label) classScores {
	return f.Scores[slices.IndexFunc(f.Scores, func(s classScores) bool { return s.Class == class })]
}

func (f *Figures) scoreTable() Table {
	t := NewTable(fmt.Sprintf("%d inputs, %s", f.Inputs, f.Method),
		"class", "inputs", "count", "precision", "recall", "F1", "95% interval", "balanced accuracy")
	for _, s := range f.Scores {
		t.Add(slices.Concat([]string{s.Class.String(), s.Inputs}, s.cells(),
			[]string{s.F1Interval.cell(number.fraction), s.BalancedAccuracy.fraction()})...)
	}
	return t
}
