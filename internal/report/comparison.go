package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/pageclass"
)

// Comparison is all that is said of two models. Model, Against and Difference are nil if no input has a label.
type Comparison struct {
	Tested     string       `json:"method"`
	Other      string       `json:"against_method"`
	Inputs     int          `json:"inputs"`
	Labelled   int          `json:"labelled"`
	Failed     int          `json:"failed,omitempty"`
	Model      *Figures     `json:"model,omitempty"`
	Against    *Figures     `json:"against,omitempty"`
	Difference *differences `json:"difference,omitempty"`
	Changes    changes      `json:"changes"`
}

type differences struct {
	F1     map[pageclass.Label]difference `json:"f1"`
	Errors difference                     `json:"errors"`
}

type difference struct {
	Value number `json:"value"`
	interval
}

func differenceOf(d evaluate.Difference) difference {
	return difference{number(d.Value), interval{number(d.Low), number(d.High)}}
}

func (d difference) cells(places int) []string {
	signed := func(n number) string {
		if math.IsNaN(float64(n)) {
			return n.fraction()
		}
		return fmt.Sprintf("%+.*f", places, n)
	}
	return []string{signed(d.Value), d.cell(signed)}
}

// Compare takes the figures of a comparison.
func Compare(of *evaluate.Comparison) *Comparison {
	c := &Comparison{
		Tested: of.Model.Method, Other: of.Against.Method,
		Inputs: of.Inputs, Labelled: len(of.Model.Cases), Failed: of.Failed, Changes: changesOf(of),
	}
	if c.Labelled == 0 {
		return c
	}
	c.Model, c.Against = Measure(of.Model), Measure(of.Against)
	c.Difference = &differences{map[pageclass.Label]difference{}, differenceOf(of.ErrorDifference())}
	for _, class := range of.Model.Classes {
		c.Difference.F1[class] = differenceOf(of.F1Difference(class))
	}
	return c
}

func (c *Comparison) heading() string { return c.Tested + " against " + c.Other }

// Tables returns the models' figures side by side if there are any, and then what changed.
func (c *Comparison) Tables() []Table {
	if c.Model == nil {
		return c.Changes.tables(fmt.Sprintf("%d inputs with no labels, %s", c.Inputs, c.heading()))
	}
	return slices.Concat(withRows(c.headlineTable(), c.partTable()), c.Changes.tables(fmt.Sprintf("Changes among all %d inputs", c.Inputs)))
}

// MistakeTables list the mistakes of the model under test.
func (c *Comparison) MistakeTables() []Table {
	if c.Model == nil {
		return nil
	}
	tables := c.Model.MistakeTables()
	for i := range tables {
		tables[i].Title += " of " + c.Tested
	}
	return tables
}

func (c *Comparison) headlineTable() Table {
	scored := fmt.Sprintf("%d inputs", c.Inputs)
	if c.Labelled < c.Inputs {
		scored = fmt.Sprintf("The %d of %s that have a label", c.Labelled, scored)
	}
	t := NewTable(scored+", "+c.heading(), "figure", "model", "against", "difference", "95% interval")
	for _, class := range c.Model.Classes {
		model, against := c.Model.overall(class), c.Against.overall(class)
		t.Add(class.String()+" precision", model.Precision.fraction(), against.Precision.fraction(), "", "")
		t.Add(class.String()+" recall", model.Recall.fraction(), against.Recall.fraction(), "", "")
		t.Add(append([]string{class.String() + " F1", model.F1.fraction(), against.F1.fraction()}, c.Difference.F1[class].cells(3)...)...)
	}
	t.Add("false alarms among other", c.Model.FalseAlarmRate.percent(), c.Against.FalseAlarmRate.percent(), "", "")
	t.Add(append([]string{"wrong labels", strconv.Itoa(c.Model.Errors), strconv.Itoa(c.Against.Errors)}, c.Difference.Errors.cells(0)...)...)
	return t
}

// partTable pairs the parts by name. The models may not have the same: one may lack kinds, or find other languages.
func (c *Comparison) partTable() Table {
	t := NewTable("F1 by part", "part", "of", "count", "model", "against")
	against := map[partName]string{}
	for _, p := range c.Against.parts() {
		against[p.partName] = p.F1.fraction()
	}
	for _, p := range c.Model.parts() {
		if other, shared := against[p.partName]; shared && p.Count > 0 {
			t.Add(p.name, p.of, strconv.Itoa(p.Count), p.F1.fraction(), other)
		}
	}
	return t
}

type partName struct{ name, of string }

type partScores struct {
	partName
	scores
}

// parts returns the scores of each group, language, kind and fact.
func (f *Figures) parts() (parts []partScores) {
	add := func(name, of string, s scores) { parts = append(parts, partScores{partName{name, of}, s}) }
	for _, class := range f.Classes {
		for _, g := range f.Groups {
			add(g.Name, class.String(), g.Classes[class])
		}
		for _, g := range f.Languages {
			add("language "+g.Name, class.String(), g.Classes[class])
		}
	}
	for _, k := range f.Kinds {
		if k.Scores != nil {
			add("kind "+k.Kind, k.Truth.String(), *k.Scores)
		}
	}
	if f.Facts != nil {
		for _, field := range f.Facts.Products {
			add("fact "+field.Field, "product pages", field.scores)
		}
		for _, field := range f.Facts.Reviews {
			add("fact "+field.Field, "reviews", field.scores)
		}
	}
	return parts
}
