package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

//go:embed report.html
var reportTemplate string

// plot is a curve in the unit square, in the coordinates of an SVG of plotSize.
type plot struct {
	Title, X, Y string
	Diagonal    bool
	Line        string
	Dots        []dot
}

type dot struct {
	X, Y float64
	Note string
}

const plotSize = 300

func newDot(x, y float64, note string) dot { return dot{x * plotSize, (1 - y) * plotSize, note} }

func polyline(dots []dot) string {
	var b strings.Builder
	for _, d := range dots {
		fmt.Fprintf(&b, "%.1f,%.1f ", d.X, d.Y)
	}
	return b.String()
}

// WriteHTML writes the report as one page that needs no other file, with precision-recall and calibration plots.
func WriteHTML(w io.Writer, r *evaluate.Report) error {
	page, err := template.New("report").Parse(reportTemplate)
	if err != nil {
		return err
	}
	var plots []plot
	for _, class := range r.Classes {
		plots = append(plots, precisionRecallPlot(r, class), calibrationPlot(r, class))
	}
	return page.Execute(w, struct {
		Method string
		Plots  []plot
		Tables []Table
	}{r.Method, plots, append(Tables(r), AllMistakes(r)...)})
}

func precisionRecallPlot(r *evaluate.Report, class pageclass.Label) plot {
	p := plot{Title: fmt.Sprintf("%s: precision and recall", class), X: "recall (the dot is the threshold in use)", Y: "precision"}
	ranked := r.Where(func(c evaluate.Case) bool { return c.Score(class) != model.Score{} }).Cases
	slices.SortFunc(ranked, func(a, b evaluate.Case) int { return cmp.Compare(b.Score(class).Margin, a.Score(class).Margin) })
	positives, hits := r.Count(func(c evaluate.Case) bool { return c.Truth == class }), 0
	var curve []dot
	for i, c := range ranked {
		if c.Truth == class {
			hits++
		}
		if hits == 0 {
			continue
		}
		precision, recall := evaluate.Ratio(hits, i+1), evaluate.Ratio(hits, positives)
		d := newDot(recall, precision, "precision "+Fraction(precision)+", recall "+Fraction(recall))
		if c.Truth == class {
			curve = append(curve, d)
		}
		if c.Score(class).Match {
			p.Dots = []dot{d}
		}
	}
	p.Line = polyline(curve)
	return p
}

func calibrationPlot(r *evaluate.Report, class pageclass.Label) plot {
	p := plot{Title: fmt.Sprintf("%s: calibration", class), X: "probability given", Y: "share of the class", Diagonal: true}
	for _, b := range evaluate.Calibration(r, class) {
		p.Dots = append(p.Dots, newDot(b.Predicted, b.Observed, fmt.Sprintf("%d inputs", b.Cases)))
	}
	p.Line = polyline(p.Dots)
	return p
}
