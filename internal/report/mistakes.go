package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/pageclass"
)

// judged names an input in a list of mistakes.
type judged struct {
	ID     string          `json:"id"`
	URL    string          `json:"url,omitempty"`
	Truth  pageclass.Label `json:"truth"`
	Called pageclass.Label `json:"called"`
}

func judgedOf(c evaluate.Case) judged { return judged{c.ID, c.URL, c.Truth, c.Label} }

func (j judged) cells() []string { return []string{j.ID, j.Truth.String(), j.Called.String()} }

// mistake is an input that got a wrong label.
type mistake struct {
	judged
	Margins numberByLabel `json:"margins"`
	Kind    string        `json:"kind,omitempty"`
	Lang    string        `json:"lang,omitempty"`
}

// findMistakes puts the most confident mistake first.
func findMistakes(r *evaluate.Report) []mistake {
	gravity := func(c evaluate.Case) (worst float64) {
		for _, class := range r.Classes {
			if score := c.Score(class); score.Match != (c.Truth == class) {
				worst = max(worst, math.Abs(score.Margin))
			}
		}
		return worst
	}
	wrong := r.Where(evaluate.IsWrong).Cases
	slices.SortStableFunc(wrong, func(a, b evaluate.Case) int { return cmp.Compare(gravity(b), gravity(a)) })
	mistakes := make([]mistake, len(wrong))
	for i, c := range wrong {
		margins := forEach(r.Classes, func(class pageclass.Label) float64 { return c.Score(class).Margin })
		mistakes[i] = mistake{judgedOf(c), margins, c.Kind, c.Lang}
	}
	return mistakes
}

// MistakeTables list the wrong labels, and then the wrong and missing facts if any were scored.
func (f *Figures) MistakeTables() []Table {
	heading := []string{"id", "truth", "called"}
	for _, class := range f.Classes {
		heading = append(heading, class.String()+" margin")
	}
	t := NewTable("Wrong labels", append(heading, "kind", "language", "URL")...)
	for _, m := range f.Mistakes {
		cells := m.cells()
		for _, class := range f.Classes {
			cells = append(cells, fmt.Sprintf("%+.2f", m.Margins[class]))
		}
		t.Add(append(cells, m.Kind, m.Lang, m.URL)...)
	}
	if f.Facts == nil {
		return []Table{t}
	}
	return []Table{t, f.Facts.mistakeTable()}
}
