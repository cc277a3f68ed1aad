package evaluate

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pageclass/pageclass/pageclass"
)

// F1Interval is the 95% bootstrap interval of F1. It resamples whole sites, whose pages are alike.
func F1Interval(r *Report, class pageclass.Label) (low, high float64) {
	bySite := map[string]Tally{}
	for _, c := range r.Cases {
		t := bySite[c.Site]
		t.add(c.Truth == class, c.Label == class)
		bySite[c.Site] = t
	}
	var sites []Tally
	for _, site := range slices.Sorted(maps.Keys(bySite)) {
		sites = append(sites, bySite[site])
	}
	const resamples = 1000
	var scores []float64
	random := rand.New(rand.NewPCG(0, 0))
	for range resamples {
		var sum Tally
		for range sites {
			t := sites[random.IntN(len(sites))]
			sum.Hits, sum.Misses, sum.FalseAlarms = sum.Hits+t.Hits, sum.Misses+t.Misses, sum.FalseAlarms+t.FalseAlarms
		}
		if f1 := sum.F1(); !math.IsNaN(f1) {
			scores = append(scores, f1)
		}
	}
	if len(scores) == 0 {
		return math.NaN(), math.NaN()
	}
	slices.Sort(scores)
	return scores[len(scores)*25/1000], scores[len(scores)*975/1000]
}
