package correct

import (
	"math"
	"slices"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/svm"
)

const (
	// aim is how far past a boundary a wrong page is sent, so that pages like it cross too.
	aim = 0.1
	// leastLead is what a page that is right must keep, against rounding and the solver's slack.
	leastLead = 0.05
	// cost is high, since the rows are to be obeyed, but finite, since they may contradict each other.
	cost      = 30
	tolerance = 0.005
	// otherZoneFreedom holds back the short zones, where one term is much of the zone's length on any page that has it.
	otherZoneFreedom = 0.7
)

// demand is that a head's margin for a page lie above or below some boundary.
type demand struct {
	page  *page
	above bool
	// lead is how far on the right side the page is now, and is negative on the wrong side.
	lead float64
	// gain is how much the lead moves with the head's margin.
	gain float64
}

// goal leaves a page that is right where it is, as an anchor.
func (w demand) goal() float64 {
	if w.lead <= 0 {
		return aim
	}
	return min(max(w.lead, leastLead), aim)
}

// adjust meets the demands with the change of a head's weights that other pages are least likely to feel.
func (d *draft) adjust(head int, demands []demand) {
	freedoms := d.freedoms(head)
	examples := make([]svm.Example, len(demands))
	for i, w := range demands {
		vector := d.vector(w.page, head)
		for j, x := range vector {
			vector[j].Value *= float32(w.gain * freedoms[x.Index])
		}
		offset := 1 + w.lead - w.goal() // the solver is content from 1 on
		if !w.above {
			offset = -offset
		}
		examples[i] = svm.Example{Vector: vector, Positive: w.above, Cost: cost, Offset: offset}
	}
	change, _ := svm.Adjust(examples, len(d.Features), tolerance, 0) // a page that it leaves wrong is reported as such
	for i, step := range change.Weights {
		d.Features[i].Weights[head].Value += step * freedoms[i]
	}
}

// freedoms returns how cheaply each weight moves. The square of a change costs in proportion to the share of pages that feel it.
func (d *draft) freedoms(head int) []float64 {
	freedoms := make([]float64, len(d.Features))
	for k, i := range d.indexes {
		freedoms[i] = 1 / math.Sqrt(100*d.frequency(i, head)) // 1 for a feature of one page in a hundred
		if !slices.Contains(siteZones, k.zone) {
			freedoms[i] *= otherZoneFreedom
		}
	}
	return freedoms
}

// correctClass changes only the class's own SVM, in which its blended margin is linear.
func (d *draft) correctClass(class int, pages []*page) {
	var wrong []*page
	for _, w := range d.classDemands(class, pages) {
		if w.lead <= 0 {
			wrong = append(wrong, w.page)
		}
	}
	if len(wrong) > 0 {
		d.admitTerms(wrong, class)
		d.adjust(class, d.classDemands(class, pages))
	}
}

func (d *draft) classDemands(class int, pages []*page) (demands []demand) {
	classes, shares := counts.PageSchema.Classes, make([]float64, len(d.Heads))
	for _, p := range pages {
		if slices.Contains(classes[:class], p.label) { // an earlier class gives the label, whatever this one says
			continue
		}
		w := demand{page: p, above: p.label == classes[class], lead: linear.Blended(d.Heads, d.margins(p), class, shares)}
		if w.gain = shares[class]; !w.above {
			w.lead = -w.lead
		}
		demands = append(demands, w)
	}
	return demands
}
