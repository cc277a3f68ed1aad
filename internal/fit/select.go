package fit

import (
	"cmp"
	"math"
	"slices"

	"github.com/pageclass/pageclass/pageclass"
)

// Statistic ranks terms by how much their presence says about a class.
type Statistic string

// The statistics, as Yang and Pedersen (1997) use them.
const (
	// InformationGain is the mutual information between a term's presence and the class.
	InformationGain Statistic = "information-gain"
	ChiSquare       Statistic = "chi-square"

	// spread is the number of sites that have a term, which needs no class.
	spread Statistic = "spread"
)

// presence is how many examples have a feature, and on how many sites.
type presence struct {
	slot                 int32
	key                  key
	positives, negatives float64
	sites, lastSite      int
}

// census is the presence of every feature in a set of examples.
type census struct {
	features             []presence
	positives, negatives float64
}

func (d *dataset) takeCensus(examples []*example, class pageclass.Label) census {
	c := census{features: make([]presence, len(d.keys))}
	for slot, key := range d.keys {
		c.features[slot] = presence{slot: int32(slot), key: key, lastSite: -1}
	}
	for _, e := range examples {
		positive := 0.0
		if e.truth == class {
			positive = 1
		}
		c.positives, c.negatives = c.positives+positive, c.negatives+1-positive
		for _, slot := range e.views[0].slots {
			p := &c.features[slot]
			p.positives, p.negatives = p.positives+positive, p.negatives+1-positive
			if p.lastSite != e.site {
				p.sites, p.lastSite = p.sites+1, e.site
			}
		}
	}
	return c
}

// score compares the two-by-two table of a feature and the class with what chance would give.
func (c census) score(p presence, statistic Statistic) (score float64) {
	if statistic == spread {
		return float64(p.sites)
	}
	total, with := c.positives+c.negatives, p.positives+p.negatives
	for _, cell := range [...]struct{ observed, expected float64 }{
		{p.positives, with * c.positives / total},
		{p.negatives, with * c.negatives / total},
		{c.positives - p.positives, (total - with) * c.positives / total},
		{c.negatives - p.negatives, (total - with) * c.negatives / total},
	} {
		switch {
		case statistic == ChiSquare && cell.expected > 0:
			score += (cell.observed - cell.expected) * (cell.observed - cell.expected) / cell.expected
		case statistic != ChiSquare && cell.observed > 0:
			score += cell.observed / total * math.Log2(cell.observed/cell.expected)
		}
	}
	return score
}

// best returns the n candidates that score highest, or all if n is zero.
func (c census) best(candidates []presence, n int, statistic Statistic) []presence {
	if n == 0 || n >= len(candidates) {
		return candidates
	}
	type scored struct {
		index int
		score float64
	}
	ranking := make([]scored, len(candidates))
	for i, p := range candidates {
		ranking[i] = scored{i, c.score(p, statistic)}
	}
	slices.SortFunc(ranking, func(a, b scored) int { return cmp.Or(cmp.Compare(b.score, a.score), a.index-b.index) })
	best := make([]presence, n)
	for i := range best {
		best[i] = candidates[ranking[i].index]
	}
	return best
}

func (c census) inverseFrequency(p presence) float64 {
	return 1 + math.Log((1+c.positives+c.negatives)/(1+p.positives+p.negatives))
}
