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

// group is the figures of some of the inputs.
type group struct {
	Name           string                     `json:"name"`
	Classes        map[pageclass.Label]scores `json:"classes"`
	Others         int                        `json:"others"`
	FalseAlarmRate number                     `json:"false_alarm_rate"`
	LangAccuracy   *number                    `json:"lang_accuracy,omitempty"`
}

func measureGroup(g evaluate.Group) group {
	classes := map[pageclass.Label]scores{}
	for _, class := range g.Classes {
		classes[class] = scoresOf(g.Tally(class))
	}
	others := g.Count(func(c evaluate.Case) bool { return c.Truth == pageclass.Other })
	return group{Name: g.Name, Classes: classes, Others: others, FalseAlarmRate: number(g.FalseAlarmRate())}
}

// measureGroups goes by what rows say of themselves, and finds no groups if they all say the same.
func measureGroups(r *evaluate.Report) (groups []group) {
	parts := slices.Concat(
		subsets(r, withoutBorderline),
		split(r, "set ", func(c evaluate.Case) string { return c.Set }),
		split(r, "file ", func(c evaluate.Case) string { return c.File }))
	if len(parts) > 0 {
		parts = slices.Insert(parts, 0, allInputs.of(r))
	}
	for _, g := range parts {
		groups = append(groups, measureGroup(g))
	}
	return groups
}

// measureLanguages puts the commonest language first, and finds no groups for input in one language.
func measureLanguages(r *evaluate.Report) (groups []group) {
	languages := split(r, "", func(c evaluate.Case) string { return c.Lang })
	slices.SortStableFunc(languages, func(a, b evaluate.Group) int { return cmp.Compare(len(b.Cases), len(a.Cases)) })
	isNamed := namesLanguages(r)
	for _, language := range append(languages, subsets(r, notEnglishOrRussian, chineseAndJapanese)...) {
		g := measureGroup(language)
		if isNamed {
			g.LangAccuracy = new(number(evaluate.LanguageAccuracy(language.Report)))
		}
		groups = append(groups, g)
	}
	return groups
}

// namesLanguages reports whether there are answers of the classifier's to compare with the rows' own languages.
func namesLanguages(r *evaluate.Report) bool {
	return slices.ContainsFunc(r.Cases, func(c evaluate.Case) bool { return c.CalledLang != "" }) &&
		!math.IsNaN(evaluate.LanguageAccuracy(r))
}

func (f *Figures) groupTable(by string, groups []group) Table {
	heading := []string{by}
	for _, class := range f.Classes {
		heading = append(heading, class.String(), "precision", "recall", "F1")
	}
	t := NewTable("By "+by, append(heading, pageclass.Other.String(), "false alarms")...)
	for _, g := range groups {
		cells := []string{g.Name}
		for _, class := range f.Classes {
			cells = append(cells, g.Classes[class].cells()...)
		}
		t.Add(append(cells, strconv.Itoa(g.Others), g.FalseAlarmRate.percent())...)
	}
	if len(groups) > 0 && groups[0].LangAccuracy != nil {
		t.addColumn("lang right", func(i int) string { return groups[i].LangAccuracy.fraction() })
	}
	return t
}
