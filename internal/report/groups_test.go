package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/pageclass"
)

// lines returns each table's rows by its title, with the cells joined.
func lines(cases ...evaluate.Case) map[string][]string {
	rows := map[string][]string{}
	for _, table := range Measure(&evaluate.Report{Classes: []pageclass.Label{pageclass.Shop}, Cases: cases}).Tables() {
		for _, row := range table.Rows[1:] {
			rows[table.Title] = append(rows[table.Title], strings.Join(row, " "))
		}
	}
	return rows
}

func TestTablesByGroupLanguageAndKind(t *testing.T) {
	shop, other := pageclass.Shop, pageclass.Other
	calledProduct := pageclass.Result{Label: shop, Kind: "product", Lang: "ja"}
	tables := lines(
		evaluate.Judged(evaluate.Case{Truth: shop, Kind: "product", Lang: "ja", Set: "web", File: "a"}, calledProduct),
		evaluate.Judged(evaluate.Case{Truth: shop, Kind: "catalog", Lang: "zh", Set: "web", File: "a"}, calledProduct),
		evaluate.Judged(evaluate.Case{Truth: other, Kind: "spec", Lang: "en", Borderline: true, File: "a"}, calledProduct),
		evaluate.Judged(evaluate.Case{Truth: other, File: "b"}, pageclass.Result{Label: other, Kind: "spec", Lang: "en"}),
	)
	assert.Equal(t, []string{
		"all 2 0.667 1.000 0.800 2 50.00%",
		"without borderline 2 1.000 1.000 1.000 1 0.00%",
		"set (none) 0 0.000 - 0.000 2 50.00%",
		"set web 2 1.000 1.000 1.000 0 -",
		"file a 2 0.667 1.000 0.800 1 100.00%",
		"file b 0 - - - 1 0.00%",
	}, tables["By group"])
	assert.Contains(t, tables["By language"], "Chinese and Japanese 2 1.000 1.000 1.000 0 - 0.500")
	assert.Contains(t, tables["By language"], "en 0 0.000 - 0.000 2 50.00% 0.000", "a row that states no language agrees with nothing")
	assert.Equal(t, []string{
		"shop catalog 1 1 0 1.000 - 0.000 0.000",
		"shop product 1 1 0 1.000 0.333 1.000 0.500",
		"other (none) 1 0 1 1.000 - - -",
		"other spec 1 1 0 0.000 - 0.000 0.000",
	}, tables["By kind"])
	assert.Contains(t, tables["Other figures"], "kind right where the label is, shop 50.00%")
}

func TestTablesWithNothingToSayAreLeftOut(t *testing.T) {
	tables := lines(evaluate.Case{Truth: pageclass.Shop, Label: pageclass.Shop, Lang: "de", File: "a"})
	assert.Len(t, tables, 3)
}
