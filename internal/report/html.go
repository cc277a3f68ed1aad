package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

//go:embed report.html
var reportTemplate string

// plot is curves in the unit square, in the coordinates of an SVG of plotSize.
type plot struct {
	Title, X, Y string
	Diagonal    bool
	Curves      []curve
}

type curve struct {
	Line string
	Dots []dot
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

// page is what the template shows.
type page struct {
	Heading string
	Legend  []string // names the curves of a plot, where it has more than one
	Plots   []plot
	Tables  []Table
}

func (p page) write(w io.Writer) error {
	t, err := template.New("report").Funcs(template.FuncMap{"visible": text.Printable, "isLong": isLong}).Parse(reportTemplate)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

// isLong reports whether a cell must wrap, to leave room for the columns after it.
func isLong(cell string) bool { return utf8.RuneCountInString(cell) > 44 }

// WriteHTML writes the figures as one page that needs no other file, with precision-recall and calibration plots.
func (f *Figures) WriteHTML(w io.Writer) error {
	return page{Heading: f.Method, Plots: plots(f.report), Tables: append(f.Tables(), f.MistakeTables()...)}.write(w)
}

// WriteHTML writes the comparison as one page that needs no other file, with both models' curves in each plot.
func (c *Comparison) WriteHTML(w io.Writer) error {
	p := page{Heading: c.heading(), Tables: append(c.Tables(), c.MistakeTables()...)}
	if c.Model != nil {
		p.Legend, p.Plots = []string{c.Tested, c.Other}, plots(c.Model.report, c.Against.report)
	}
	return p.write(w)
}

// plots have a curve for each report.
func plots(reports ...*evaluate.Report) (all []plot) {
	for _, class := range reports[0].Classes {
		ranking := plot{Title: fmt.Sprintf("%s: precision and recall", class), X: "recall (the dot is the threshold in use)", Y: "precision"}
		calibration := plot{Title: fmt.Sprintf("%s: calibration", class), X: "probability given", Y: "share of the class", Diagonal: true}
		for _, r := range reports {
			ranking.Curves = append(ranking.Curves, precisionRecallCurve(r, class))
			calibration.Curves = append(calibration.Curves, calibrationCurve(r, class))
		}
		all = append(all, ranking, calibration)
	}
	return all
}

func precisionRecallCurve(r *evaluate.Report, class pageclass.Label) (p curve) {
	ranked := r.Where(func(c evaluate.Case) bool { return c.Score(class) != model.Score{} }).Cases
	slices.SortFunc(ranked, func(a, b evaluate.Case) int { return cmp.Compare(b.Score(class).Margin, a.Score(class).Margin) })
	positives, hits := r.Count(func(c evaluate.Case) bool { return c.Truth == class }), 0
	var line []dot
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
			line = append(line, d)
		}
		if c.Score(class).Match {
			p.Dots = []dot{d}
		}
	}
	p.Line = polyline(line)
	return p
}

func calibrationCurve(r *evaluate.Report, class pageclass.Label) (p curve) {
	for _, b := range evaluate.Calibration(r, class) {
		p.Dots = append(p.Dots, newDot(b.Predicted, b.Observed, fmt.Sprintf("%d inputs", b.Cases)))
	}
	p.Line = polyline(p.Dots)
	return p
}
