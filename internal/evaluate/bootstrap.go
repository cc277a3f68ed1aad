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
	return interval(resample(r, outcomeFor(class), Tally.F1))
}

// outcome says whether a case is of some class, and whether it was called so.
type outcome func(Case) (truth, called bool)

func outcomeFor(class pageclass.Label) outcome {
	return func(c Case) (truth, called bool) { return c.Truth == class, c.Label == class }
}

// resample returns a figure for each of many draws of sites. Reports on the same sites get the same draws.
func resample(r *Report, of outcome, figure func(Tally) float64) []float64 {
	bySite := map[string]Tally{}
	for _, c := range r.Cases {
		t := bySite[c.Site]
		t.add(of(c))
		bySite[c.Site] = t
	}
	var sites []Tally
	for _, site := range slices.Sorted(maps.Keys(bySite)) {
		sites = append(sites, bySite[site])
	}
	const draws = 1000
	figures := make([]float64, draws)
	random := rand.New(rand.NewPCG(0, 0))
	for i := range figures {
		var sum Tally
		for range sites {
			t := sites[random.IntN(len(sites))]
			sum.Hits, sum.Misses, sum.FalseAlarms = sum.Hits+t.Hits, sum.Misses+t.Misses, sum.FalseAlarms+t.FalseAlarms
		}
		figures[i] = figure(sum)
	}
	return figures
}

// interval holds the middle 95% of the figures that are defined.
func interval(figures []float64) (low, high float64) {
	if figures = slices.DeleteFunc(figures, math.IsNaN); len(figures) == 0 {
		return math.NaN(), math.NaN()
	}
	slices.Sort(figures)
	return figures[len(figures)*25/1000], figures[len(figures)*975/1000]
}
