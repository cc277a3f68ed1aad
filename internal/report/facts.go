package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/facts"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/pageclass"
)

type factFigures struct {
	Products       fields      `json:"products,omitempty"`
	Reviews        fields      `json:"reviews,omitempty"`
	PriceCoverage  number      `json:"price_coverage"`
	StrayPriceRate number      `json:"stray_price_rate"`
	Mistakes       []wrongFact `json:"mistakes"`
}

// fields leave out those that no row scores.
type fields []fieldScores

type fieldScores struct {
	Field string `json:"field"`
	scores
}

type wrongFact struct {
	judged
	Field    string   `json:"field"`
	Answer   string   `json:"answer,omitempty"`
	Accepted []string `json:"accepted,omitempty"`
}

// measureFacts returns nil if no input has a row of facts.
func measureFacts(r *evaluate.Report) *factFigures {
	if !evaluate.HasFacts(r) {
		return nil
	}
	name := facts.Subject.Key()
	return &factFigures{
		Products: measureFields(r, pageclass.Shop).with(string(result.OutOfStock), evaluate.TallyOutOfStock(r)),
		Reviews: measureFields(r, pageclass.Review).
			with(name+", English and Russian", r.Where(evaluate.EnglishOrRussian).TallyFact(pageclass.Review, name)),
		PriceCoverage:  number(evaluate.PriceCoverage(r)),
		StrayPriceRate: number(evaluate.StrayPriceRate(r)),
		Mistakes:       findWrongFacts(r),
	}
}

func measureFields(r *evaluate.Report, label pageclass.Label) (all fields) {
	for _, field := range evaluate.FactFields(label) {
		all = all.with(field.Key(), r.TallyFact(label, field.Key()))
	}
	return all
}

func (all fields) with(name string, tally evaluate.Tally) fields {
	if tally == (evaluate.Tally{}) {
		return all
	}
	return append(all, fieldScores{name, scoresOf(tally)})
}

func findWrongFacts(r *evaluate.Report) []wrongFact {
	wrong := []wrongFact{}
	for _, field := range slices.Concat(facts.ProductFields, facts.ReviewFields) {
		for _, c := range r.Cases {
			if f, scored := evaluate.FactOf(c, field); scored && !f.Right {
				wrong = append(wrong, wrongFact{judgedOf(c), field.Key(), f.Answer, f.Truth})
			}
		}
	}
	return wrong
}

func (f *factFigures) tables() []Table {
	if f == nil {
		return nil
	}
	prices := NewTable("Prices with no hint", "pages", "get a price")
	prices.Add("product pages that state one", f.PriceCoverage.percent())
	prices.Add(pageclass.Other.String(), f.StrayPriceRate.percent())
	return []Table{
		f.Products.table("Facts of product pages, with the hint that they are"), f.Reviews.table("Facts of reviews, with no hint"), prices,
	}
}

func (all fields) table(title string) Table {
	t := NewTable(title, "field", "stated", "precision", "recall", "F1")
	for _, f := range all {
		t.Add(append([]string{f.Field}, f.cells()...)...)
	}
	return t
}

func (f *factFigures) mistakeTable() Table {
	t := NewTable("Wrong facts", "id", "label", "called", "field", "answer", "truth", "URL")
	for _, m := range f.Mistakes {
		t.Add(append(m.cells(), m.Field, cmp.Or(m.Answer, unnamed), cmp.Or(strings.Join(m.Accepted, " | "), unnamed), m.URL)...)
	}
	return t
}
