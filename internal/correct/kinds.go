package correct

import (
	"math"
	"slices"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/result"
)

// kindRounds is how often the kinds' heads take turns at most, since raising one may outbid another on its own pages.
const kindRounds = 4

// kindsOf returns the heads of a label's kinds.
func (d *draft) kindsOf(label result.Label) (heads []int) {
	for i, h := range d.Heads {
		if h.KindOf == label.String() {
			heads = append(heads, i)
		}
	}
	return heads
}

// headOf returns the head of a page's kind, or -1.
func (d *draft) headOf(p *page) int {
	for _, head := range d.kindsOf(p.label) {
		if d.Heads[head].Name == p.kind {
			return head
		}
	}
	return -1
}

// correctKinds makes the kind of each page that has one the best of its label.
func (d *draft) correctKinds(pages []*page) {
	pages = where(pages, func(p *page) bool { return p.kind != "" })
	var heads []int // all get the new terms, since heads that scale alike are served together
	for head := len(counts.PageSchema.Classes); head < len(d.Heads); head++ {
		heads = append(heads, head)
	}
	isWrong := func(p *page) bool { return d.headOf(p) < 0 || d.kindLead(p) <= 0 }
	d.admitTerms(where(pages, func(p *page) bool { return d.headOf(p) >= 0 && isWrong(p) }), heads...)
	for _, first := range pages {
		if d.headOf(first) < 0 {
			d.addKind(where(pages, func(p *page) bool { return p.label == first.label && p.kind == first.kind }))
		}
	}
	for range kindRounds {
		var losers []int
		for _, p := range where(pages, isWrong) {
			losers = append(losers, d.headOf(p))
		}
		if len(losers) == 0 {
			return
		}
		slices.Sort(losers)
		for _, head := range slices.Compact(losers) {
			d.adjust(head, d.kindDemands(head, pages))
		}
	}
}

// kindLead returns by how much a page's kind beats the others of its label.
func (d *draft) kindLead(p *page) float64 {
	own, rival := d.headOf(p), math.Inf(-1)
	for _, head := range d.kindsOf(p.label) {
		if head != own {
			rival = max(rival, d.margin(p, head))
		}
	}
	return d.margin(p, own) - rival
}

func (d *draft) kindDemands(head int, pages []*page) (demands []demand) {
	for _, p := range pages {
		switch own := d.headOf(p); {
		case own == head:
			demands = append(demands, demand{page: p, above: true, lead: d.kindLead(p), gain: 1})
		case d.Heads[own].KindOf == d.Heads[head].KindOf:
			demands = append(demands, demand{page: p, lead: d.margin(p, own) - d.margin(p, head), gain: 1})
		}
	}
	return demands
}

func where(pages []*page, keep func(*page) bool) []*page {
	return slices.DeleteFunc(slices.Clone(pages), func(p *page) bool { return !keep(p) })
}
