package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/pageclass"
)

// unnamed stands for a set, a file, a language, a kind or a fact where there is none.
const unnamed = "(none)"

// part names some of a report's cases.
type part struct {
	name string
	keep func(evaluate.Case) bool
}

var (
	allInputs           = part{"all", func(evaluate.Case) bool { return true }}
	withoutBorderline   = part{"without borderline", evaluate.NotBorderline}
	notEnglishOrRussian = part{"not English or Russian", evaluate.NotEnglishOrRussian}
	chineseAndJapanese  = part{"Chinese and Japanese", evaluate.ChineseOrJapanese}
)

func (p part) of(r *evaluate.Report) evaluate.Group {
	return evaluate.Group{Name: p.name, Report: r.Where(p.keep)}
}

// subsets returns the parts that have some of the cases but not all: any other would tell nothing new.
func subsets(r *evaluate.Report, parts ...part) (groups []evaluate.Group) {
	for _, p := range parts {
		if g := p.of(r); 0 < len(g.Cases) && len(g.Cases) < len(r.Cases) {
			groups = append(groups, g)
		}
	}
	return groups
}

// split returns a group for each name, or none if all the cases have one name.
func split(r *evaluate.Report, prefix string, nameOf func(evaluate.Case) string) []evaluate.Group {
	groups := evaluate.GroupBy(r, func(c evaluate.Case) string { return prefix + cmp.Or(nameOf(c), unnamed) })
	if len(groups) < 2 {
		return nil
	}
	return groups
}

// groupTable has the figures by what rows say of themselves, and no rows if they all say the same.
func groupTable(r *evaluate.Report) Table {
	t := NewTable("By group", groupHeading(r, "group")...)
	groups := slices.Concat(
		subsets(r, withoutBorderline),
		split(r, "set ", func(c evaluate.Case) string { return c.Set }),
		split(r, "file ", func(c evaluate.Case) string { return c.File }))
	if len(groups) > 0 {
		t.Add(groupCells(allInputs.of(r))...)
	}
	for _, g := range groups {
		t.Add(groupCells(g)...)
	}
	return t
}

// languageTable lists the commonest language first, and has no rows for input in one language.
func languageTable(r *evaluate.Report) Table {
	t := NewTable("By language", groupHeading(r, "language")...)
	languages := split(r, "", func(c evaluate.Case) string { return c.Lang })
	slices.SortStableFunc(languages, func(a, b evaluate.Group) int { return cmp.Compare(len(b.Cases), len(a.Cases)) })
	languages = append(languages, subsets(r, notEnglishOrRussian, chineseAndJapanese)...)
	for _, g := range languages {
		t.Add(groupCells(g)...)
	}
	if namesLanguages(r) {
		t.addColumn("lang right", func(i int) string { return Fraction(evaluate.LanguageAccuracy(languages[i].Report)) })
	}
	return t
}

// namesLanguages reports whether there are answers of the classifier's to compare with the rows' own languages.
func namesLanguages(r *evaluate.Report) bool {
	return slices.ContainsFunc(r.Cases, func(c evaluate.Case) bool { return c.CalledLang != "" }) &&
		!math.IsNaN(evaluate.LanguageAccuracy(r))
}

func groupHeading(r *evaluate.Report, first string) []string {
	heading := []string{first}
	for _, class := range r.Classes {
		heading = append(heading, class.String(), "precision", "recall", "F1")
	}
	return append(heading, pageclass.Other.String(), "false alarms")
}

func groupCells(g evaluate.Group) []string {
	cells := []string{g.Name}
	for _, class := range g.Classes {
		cells = append(cells, tallyCells(g.Tally(class))...)
	}
	others := g.Count(func(c evaluate.Case) bool { return c.Truth == pageclass.Other })
	return append(cells, strconv.Itoa(others), Percent(g.FalseAlarmRate()))
}

// tallyCells returns how many inputs are of the class, and its precision, recall and F1.
func tallyCells(t evaluate.Tally) []string {
	return []string{strconv.Itoa(t.Hits + t.Misses), Fraction(t.Precision()), Fraction(t.Recall()), Fraction(t.F1())}
}
