package main

import (
	"fmt"
	"html"
	"math"
)

type point struct {
	name               string
	pagesPerSecond, f1 float64
}

// drawChart plots shop F1, which every contender has, against pages a second on a log scale.
func drawChart(points []point) []byte {
	const left, right, top, bottom = 60.0, 620.0, 20.0, 320.0
	const slowest, fastest, lowest = 10.0, 10000.0, 0.4
	x := func(speed float64) float64 {
		return left + (right-left)*math.Log(speed/slowest)/math.Log(fastest/slowest)
	}
	y := func(f1 float64) float64 { return bottom - (bottom-top)*(f1-lowest)/(1-lowest) }

	svg := []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 370" font-family="sans-serif" font-size="12">` + "\n" +
		`<rect width="660" height="370" fill="white"/>` + "\n" +
		`<text x="340" y="360" text-anchor="middle">pages a second, one core</text>` + "\n" +
		`<text transform="translate(16 170) rotate(-90)" text-anchor="middle">shop F1 on unseen sites</text>` + "\n")
	for speed := slowest; speed <= fastest; speed *= 10 {
		svg = fmt.Appendf(svg, `<path d="M%.0f %.0fV%.0f" stroke="#ddd"/><text x="%.0[1]f" y="338" text-anchor="middle">%.0[4]f</text>`+"\n",
			x(speed), top, bottom, speed)
	}
	for tenths := 10 * lowest; tenths <= 10; tenths++ {
		svg = fmt.Appendf(svg, `<path d="M%.0f %.0fH%.0f" stroke="#ddd"/><text x="52" y="%.0[2]f" dy="4" text-anchor="end">%.1[4]f</text>`+"\n",
			left, y(tenths/10), right, tenths/10)
	}
	for i, p := range points {
		side := [...]string{`dx="9"`, `dx="-9" text-anchor="end"`}[i%2] // neighbours' names would overlap on one side
		svg = fmt.Appendf(svg, `<circle cx="%.0f" cy="%.0f" r="5" fill="#1f66c1"/><text x="%.0[1]f" y="%.0[2]f" dy="4" %[3]s>%s</text>`+"\n",
			x(p.pagesPerSecond), y(p.f1), side, html.EscapeString(p.name))
	}
	return append(svg, "</svg>\n"...)
}
