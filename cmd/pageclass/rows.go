package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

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

// writeRows writes a table or JSON Lines, and then the closing count.
func (f *rowFlags) writeRows(s streams, paths []string, start func(progress func(int64)) iter.Seq[crawl.Row]) error {
	out, done := s.out, func() {}
	var advance func(int64)
	if bar := startProgress(s, paths); bar != nil {
		advance, done = bar.add, bar.finish
		if isTerminal(out) {
			out = bar.around(out)
		}
	}
	var count tally
	write := crawl.Row.WriteJSON
	if f.wantsTable(s) {
		write = writeTableLine
		fmt.Fprintf(out, tableLayout, "LABEL", "SHOP", "REVIEW", "LANG", "INPUT")
	}
	err := writeEach(out, start(advance), func(row crawl.Row, w io.Writer) error {
		if count.add(row); !f.keeps(row) {
			return nil
		}
		return write(row, w)
	})
	done()
	if err != nil && !errors.Is(err, errInterrupted) {
		return err
	}
	fmt.Fprintln(s.err, count.String())
	return cmp.Or(err, count.err())
}

const tableLayout = "%-7s  %4s  %6s  %-5s  %s\n"

func writeTableLine(row crawl.Row, w io.Writer) error {
	label, input := "error", row.ID+": "+row.Error
	var result pageclass.Result
	if row.Result != nil {
		result, label, input = *row.Result, row.Label.String(), cmp.Or(row.URL, row.ID)
	}
	if result.Reason != "" {
		input += ": " + result.Reason
	}
	_, err := fmt.Fprintf(w, tableLayout, label, chance(result.Shop), chance(result.Review), result.Lang, printable(input))
	return err
}

func chance(s model.Score) string {
	if s == (model.Score{}) {
		return ""
	}
	return fmt.Sprintf("%.0f%%", 100*s.Probability)
}

// tally counts what became of each input.
type tally struct {
	inputs, failed int
	labels         [pageclass.Review + 1]int
	skipped        map[string]int
}

func (t *tally) add(row crawl.Row) {
	t.inputs++
	switch {
	case row.Skipped != "":
		if t.skipped == nil {
			t.skipped = map[string]int{}
		}
		t.skipped[row.Skipped]++
	case row.Error != "":
		t.failed++
	default:
		t.labels[row.Label]++
	}
}

func (t *tally) err() error {
	if t.failed > 0 {
		return errInputFailed
	}
	return nil
}

func (t *tally) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%d read: ", t.inputs)
	for _, label := range []pageclass.Label{pageclass.Shop, pageclass.Review, pageclass.Other, pageclass.Unknown} {
		fmt.Fprintf(&b, "%d %s, ", t.labels[label], label)
	}
	skipped, reasons := 0, []string{}
	for _, reason := range slices.Sorted(maps.Keys(t.skipped)) {
		skipped += t.skipped[reason]
		reasons = append(reasons, fmt.Sprint(t.skipped[reason], " ", reason))
	}
	fmt.Fprintf(&b, "%d failed, %d skipped", t.failed, skipped)
	if skipped > 0 {
		fmt.Fprintf(&b, " (%s)", strings.Join(reasons, ", "))
	}
	return b.String()
}
