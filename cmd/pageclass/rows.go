package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// rowFlags say which rows are written, and how.
type rowFlags struct {
	Only []string `placeholder:"NAME" help:"Write only rows with these labels or kinds, and error rows."`
	JSON bool     `help:"Write JSON Lines to a terminal too."`
}

func (f *rowFlags) wantsTable(s streams) bool { return !f.JSON && isTerminal(s.out) }

// checkOnly fails for a name that is neither a label nor a kind. It asks for the model only if it must, since that takes a moment.
func (f *rowFlags) checkOnly(modelInUse func() *model.Model) error {
	for i, name := range f.Only {
		if label := new(pageclass.Label); label.UnmarshalText([]byte(name)) == nil {
			f.Only[i] = label.String()
			continue
		}
		names := []string{"shop", "review", "other", "unknown"}
		for _, head := range modelInUse().Spec().Heads {
			if head.KindOf != "" {
				names = append(names, head.Name)
			}
		}
		if f.Only[i] = strings.ToLower(strings.TrimSpace(name)); !slices.Contains(names, f.Only[i]) {
			return usageError{fmt.Errorf("--only: %q is neither a label nor a kind of the model: use %s", name, strings.Join(names, ", "))}
		}
	}
	return nil
}

// chooses reports whether the row is of a page that was judged, and is wanted.
func (f *rowFlags) chooses(row crawl.Row) bool {
	return row.Skipped == "" && row.Error == "" &&
		(len(f.Only) == 0 || slices.Contains(f.Only, row.Label.String()) || slices.Contains(f.Only, string(row.Kind)))
}

func (f *rowFlags) keeps(row crawl.Row) bool { return row.Error != "" || f.chooses(row) }

// judgedRow is the row of a command that gives labels.
type judgedRow interface{ crawl.Row | crawl.ExtractRow }

// rowFormat says how a command's rows are counted and written.
type rowFormat[R judgedRow] struct {
	fields                []string
	outcome               func(R) crawl.Row
	writeJSON, writeTable func(R, io.Writer) error
}

var labelFormat = rowFormat[crawl.Row]{
	fields:     labelFields,
	outcome:    func(row crawl.Row) crawl.Row { return row },
	writeJSON:  crawl.Row.WriteJSON,
	writeTable: writeTableLine,
}

// start writes the head of a table, if it is to be one, and returns what writes the rows that f keeps.
func (format rowFormat[R]) start(out io.Writer, f *rowFlags, isTable bool) func(R, io.Writer) error {
	write := format.writeJSON
	if isTable {
		write = format.writeTable
		fmt.Fprintf(out, tableLayout, "LABEL", "KIND", "SHOP", "REVIEW", "LANG", "INPUT")
	}
	return func(row R, w io.Writer) error {
		if !f.keeps(format.outcome(row)) {
			return nil
		}
		return write(row, w)
	}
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
	_, err := fmt.Fprintf(w, tableLayout, label, text.Printable(string(result.Kind)),
		chance(result.Shop), chance(result.Review), result.Lang, text.Printable(input))
	return err
}

func chance(s model.Score) string {
	if s == (model.Score{}) {
		return ""
	}
	return fmt.Sprintf("%.0f%%", 100*s.Probability)
}
