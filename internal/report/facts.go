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

// factTables leave out the fields that no row scores.
func factTables(r *evaluate.Report) []Table {
	if !evaluate.HasFacts(r) {
		return nil
	}
	products := newFactTable(r, pageclass.Shop, "Facts of product pages, with the hint that they are")
	addFact(&products, string(result.OutOfStock), evaluate.TallyOutOfStock(r))

	reviews := newFactTable(r, pageclass.Review, "Facts of reviews, with no hint")
	name := facts.Subject.Key()
	addFact(&reviews, name+", English and Russian", r.Where(evaluate.EnglishOrRussian).TallyFact(pageclass.Review, name))

	prices := NewTable("Prices with no hint", "pages", "get a price")
	prices.Add("product pages that state one", Percent(evaluate.PriceCoverage(r)))
	prices.Add(pageclass.Other.String(), Percent(evaluate.StrayPriceRate(r)))
	return []Table{products, reviews, prices}
}

func newFactTable(r *evaluate.Report, label pageclass.Label, title string) Table {
	t := NewTable(title, "field", "stated", "precision", "recall", "F1")
	for _, field := range evaluate.FactFields(label) {
		addFact(&t, field.Key(), r.TallyFact(label, field.Key()))
	}
	return t
}

func addFact(t *Table, name string, tally evaluate.Tally) {
	if tally != (evaluate.Tally{}) {
		t.Add(append([]string{name}, tallyCells(tally)...)...)
	}
}

// AllMistakes returns [Mistakes], and then the wrong and missing facts if any were scored.
func AllMistakes(r *evaluate.Report) []Table {
	if !evaluate.HasFacts(r) {
		return []Table{Mistakes(r)}
	}
	t := NewTable("Wrong facts", "id", "label", "called", "field", "answer", "truth", "URL")
	for _, field := range slices.Concat(facts.ProductFields, facts.ReviewFields) {
		for _, c := range r.Cases {
			if f, scored := evaluate.FactOf(c, field); scored && !f.Right {
				truth := strings.Join(f.Truth, " | ")
				t.Add(c.ID, c.Truth.String(), c.Label.String(), field.Key(), cmp.Or(f.Answer, unnamed), cmp.Or(truth, unnamed), c.URL)
			}
		}
	}
	return []Table{Mistakes(r), t}
}
