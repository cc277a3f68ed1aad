package train

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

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
func (r *Report) WriteHTML(w io.Writer) error {
	page, err := template.New("report").Parse(reportTemplate)
	if err != nil {
		return err
	}
	var plots []plot
	for _, class := range r.Classes {
		plots = append(plots, r.precisionRecallPlot(class), r.calibrationPlot(class))
	}
	return page.Execute(w, struct {
		Method string
		Plots  []plot
		Tables []Table
	}{r.Method, plots, append(r.Tables(), r.Mistakes())})
}

func (r *Report) precisionRecallPlot(class pageclass.Label) plot {
	p := plot{Title: fmt.Sprintf("%s: precision and recall", class), X: "recall (the dot is the threshold in use)", Y: "precision"}
	ranked := filter(r.Cases, func(c Case) bool { return c.score(class) != model.Score{} })
	slices.SortFunc(ranked, func(a, b Case) int { return cmp.Compare(b.score(class).Margin, a.score(class).Margin) })
	positives, hits := r.count(func(c Case) bool { return c.Truth == class }), 0
	var curve []dot
	for i, c := range ranked {
		if c.Truth == class {
			hits++
		}
		if hits == 0 {
			continue
		}
		precision, recall := ratio(hits, i+1), ratio(hits, positives)
		d := newDot(recall, precision, "precision "+fraction(precision)+", recall "+fraction(recall))
		if c.Truth == class {
			curve = append(curve, d)
		}
		if c.score(class).Match {
			p.Dots = []dot{d}
		}
	}
	p.Line = polyline(curve)
	return p
}

func (r *Report) calibrationPlot(class pageclass.Label) plot {
	p := plot{Title: fmt.Sprintf("%s: calibration", class), X: "probability given", Y: "share of the class", Diagonal: true}
	for _, b := range r.calibration(class) {
		p.Dots = append(p.Dots, newDot(b.predicted, b.observed, fmt.Sprintf("%d inputs", b.cases)))
	}
	p.Line = polyline(p.Dots)
	return p
}
