// Package report takes the figures of an evaluation or a comparison once, and lays them out as tables, JSON or an HTML page.
package report

import (
	"math"
	"slices"
	"strconv"
)

// Table is figures ready to print. Its cells may hold text from the input, which the printer must escape.
type Table struct {
	Title string
	Rows  [][]string // the first is the heading
}

// NewTable returns a table with only its heading.
func NewTable(title string, heading ...string) Table { return Table{title, [][]string{heading}} }

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// addColumn appends a cell to every row. The first row under the heading is 0.
func (t *Table) addColumn(heading string, cell func(row int) string) {
	t.Rows[0] = append(t.Rows[0], heading)
	for i, row := range t.Rows[1:] {
		t.Rows[i+1] = append(row, cell(i))
	}
}

// withRows drops the tables that have only a heading.
func withRows(tables ...Table) []Table {
	return slices.DeleteFunc(tables, func(t Table) bool { return len(t.Rows) == 1 })
}

// Fraction writes a figure to three places, or a dash if it is undefined.
func Fraction(x float64) string {
	if math.IsNaN(x) {
		return "-"
	}
	return strconv.FormatFloat(x, 'f', 3, 64)
}

// Percent writes a share as a percentage, or a dash if it is undefined.
func Percent(x float64) string {
	if math.IsNaN(x) {
		return "-"
	}
	return strconv.FormatFloat(100*x, 'f', 2, 64) + "%"
}
