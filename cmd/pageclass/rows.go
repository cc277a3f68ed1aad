package main

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// rowFlags say which rows are written, and how.
type rowFlags struct {
	Only []pageclass.Label `placeholder:"LABEL" help:"Write only rows with these labels, and error rows."`
	JSON bool              `help:"Write JSON Lines to a terminal too."`
}

func (f *rowFlags) wantsTable(s streams) bool { return !f.JSON && isTerminal(s.out) }

func (f *rowFlags) keeps(row crawl.Row) bool {
	return row.Skipped == "" && (row.Error != "" || len(f.Only) == 0 || slices.Contains(f.Only, row.Label))
}

// rowFormat says how a command's rows are counted and written.
type rowFormat[R crawl.Row | crawl.ExtractRow] struct {
	outcome               func(R) crawl.Row
	writeJSON, writeTable func(R, io.Writer) error
}

var labelFormat = rowFormat[crawl.Row]{
	outcome:    func(row crawl.Row) crawl.Row { return row },
	writeJSON:  crawl.Row.WriteJSON,
	writeTable: writeTableLine,
}

// write writes a table or JSON Lines, and then the closing count.
func (format rowFormat[R]) write(s streams, f *rowFlags, paths []string, start func(s streams, progress func(int64)) iter.Seq[R]) error {
	count, isTable := tally{listsLabels: true}, f.wantsTable(s)
	err := withProgress(s, paths, func(s streams, advance func(int64)) error {
		write := format.writeJSON
		if isTable {
			write = format.writeTable
			fmt.Fprintf(s.out, tableLayout, "LABEL", "KIND", "SHOP", "REVIEW", "LANG", "INPUT")
		}
		return writeEach(s.out, start(s, advance), func(row R, w io.Writer) error {
			outcome := format.outcome(row)
			if count.add(outcome); !f.keeps(outcome) {
				return nil
			}
			return write(row, w)
		})
	})
	return count.close(s, err)
}

const tableLayout = "%-7s  %-9s  %4s  %6s  %-5s  %s\n"

func writeTableLine(row crawl.Row, w io.Writer) error {
	label, input := "error", row.ID+": "+row.Error
	var result pageclass.Result
	if row.Error == "" && row.Skipped == "" {
		result, label, input = row.Result, row.Label.String(), cmp.Or(row.URL, row.ID)
	}
	if result.Reason != "" {
		input += ": " + result.Reason
	}
	_, err := fmt.Fprintf(w, tableLayout, label, printable(string(result.Kind)),
		chance(result.Shop), chance(result.Review), result.Lang, printable(input))
	return err
}

func chance(s model.Score) string {
	if s == (model.Score{}) {
		return ""
	}
	return fmt.Sprintf("%.0f%%", 100*s.Probability)
}
