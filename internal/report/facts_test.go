package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/facts"
	"github.com/pageclass/pageclass/pageclass"
)

func factCase(label pageclass.Label, lang string, field facts.Field, answer string, truth ...string) evaluate.Case {
	v := evaluate.Verdict{
		Result: pageclass.Result{Label: label},
		Facts:  evaluate.Facts{Truth: facts.Truth{field: truth}, GotPrice: field == facts.Price && answer != ""},
	}
	v.Facts.Answers[field] = answer
	return v.Of(evaluate.Case{ID: "a", Truth: label, Lang: lang})
}

func TestTablesOfFacts(t *testing.T) {
	shop, review := pageclass.Shop, pageclass.Review
	tables := lines(
		factCase(shop, "en", facts.Price, "49.50", "60", "49.5"),
		factCase(shop, "en", facts.Price, "5", "6"),
		factCase(shop, "en", facts.Price, "", "6"),
		factCase(shop, "en", facts.Price, "", "7"),
		factCase(shop, "en", facts.Price, "5"),
		factCase(shop, "en", facts.Price, ""),
		factCase(shop, "en", facts.Availability, "in_stock", "in_stock"),
		factCase(shop, "en", facts.Availability, "in_stock", "out_of_stock"),
		factCase(shop, "en", facts.Availability, "out_of_stock", "out_of_stock"),
		factCase(review, "ru", facts.Subject, "QUILLON H-2", "Quillon H2"),
		factCase(review, "de", facts.Subject, "", "Quillon H2"),
		evaluate.Verdict{Facts: evaluate.Facts{GotPrice: true}}.Of(evaluate.Case{Truth: pageclass.Other}),
		evaluate.Case{Truth: pageclass.Other},
	)
	assert.Equal(t, []string{"price 4 0.333 0.250 0.286", "availability 3 0.667 0.667 0.667", "out_of_stock 2 1.000 0.500 0.667"},
		tables["Facts of product pages, with the hint that they are"])
	assert.Equal(t, []string{"name 2 1.000 0.500 0.667", "name, English and Russian 1 1.000 1.000 1.000"}, tables["Facts of reviews, with no hint"])
	assert.Equal(t, []string{"product pages that state one 50.00%", "other 50.00%"}, tables["Prices with no hint"])
}

func TestWrongFactsStayText(t *testing.T) {
	r := &evaluate.Report{Cases: []evaluate.Case{
		factCase(pageclass.Shop, "en", facts.Name, "<script>", "Kettle", "Pour"),
		factCase(pageclass.Shop, "en", facts.Name, "kettle", "Kettle"),
	}}
	assert.Equal(t, [][]string{{"a", "shop", "shop", "name", "<script>", "Kettle | Pour", ""}}, Measure(r).MistakeTables()[1].Rows[1:])
	var page strings.Builder
	require.NoError(t, Measure(r).WriteHTML(&page))
	assert.Contains(t, page.String(), "<td>&lt;script&gt;</td>")
}
