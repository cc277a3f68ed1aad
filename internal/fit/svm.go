package fit

import (
	"math"
	"slices"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/svm"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// recipe is how a model is made from a dataset.
type recipe struct {
	classes  []svmRecipe
	rawZones []string
	seed     uint64
	// uncalibrated skips the tuning on held-out sites, where only the sign of each output is wanted.
	uncalibrated bool
}

// svmRecipe is how the SVM of one class is made.
type svmRecipe struct {
	class   pageclass.Label
	leftOut pageclass.Label // examples that are not used as negatives

	// zoneWeights are the length that each zone has in a vector. Zones with none are off.
	zoneWeights [terms.MaxZones]float64
	allows      func(zone terms.Zone, term string) bool
	// pools limit how many features are kept of sets of zones.
	pools     []pool
	statistic Statistic
	minSites  int
	idf       bool

	copies   bool // train on the altered copies too
	balanced bool // weigh both sides the same, however many examples each has
	costs    []float64

	// confidence is the probability from which an input matches. Zero keeps the SVM's own threshold.
	confidence float64
	// amend, if set, changes each fitted SVM, given the examples that it was fitted to.
	amend func(*model.Spec, census)
}

type pool struct {
	zones []terms.Zone
	keep  int
}

// tolerance is that of the solver. A tighter one changes no figure.
const tolerance = 0.05

// fitSVM selects features and fits their weights, once for each cost.
// Each result is a model of that one class, not yet calibrated.
func (d *dataset) fitSVM(examples []*example, r *recipe, s *svmRecipe, costs []float64) ([]model.Spec, error) {
	examples = filter(examples, func(e *example) bool { return e.truth != s.leftOut })
	census := d.takeCensus(examples, s.class)
	selected := d.selectFeatures(census, s)

	spec := model.Spec{Classes: []model.Class{{Name: s.class.String()}}, RawZones: r.rawZones}
	for _, p := range selected {
		f := d.feature(p.key)
		f.Weights[0].Scale = model.ScaleUnit
		if s.idf {
			f.Weights[0].Scale = int32(math.Round(census.inverseFrequency(p) * model.ScaleUnit))
		}
		spec.Features = append(spec.Features, f)
	}
	scorer, err := linear.NewScorer(spec, d.dict, d.schema.Zones)
	if err != nil {
		return nil, err
	}
	zoneWeights := make([]float64, len(selected))
	for i, p := range selected {
		zoneWeights[i] = s.zoneWeights[p.key.Zone()]
	}
	problem := vectorize(examples, scorer, zoneWeights, census, s)

	var fitted []model.Spec
	for _, cost := range costs {
		scaled := slices.Clone(problem)
		for i := range scaled {
			scaled[i].Cost *= cost
		}
		machine := svm.Fit(scaled, len(selected), tolerance, r.seed)
		spec.Classes, spec.Features = slices.Clone(spec.Classes), slices.Clone(spec.Features)
		spec.Classes[0].Intercept = machine.Intercept
		for i, w := range machine.Weights {
			// The zone's weight goes into the feature's, so serving need not know of it.
			spec.Features[i].Weights[0].Value = int32(math.Round(w * zoneWeights[i] * model.ValueUnit))
		}
		fitted = append(fitted, spec)
	}
	if s.amend != nil {
		for i := range fitted {
			s.amend(&fitted[i], census)
		}
	}
	return fitted, nil
}

func (d *dataset) feature(key terms.Key) model.Feature {
	return model.Feature{Term: d.dict.Name(key.ID()), Zone: d.schema.Zones[key.Zone()]}
}

func (d *dataset) selectFeatures(c census, s *svmRecipe) []presence {
	pools := make([][]presence, len(s.pools)+1) // the first is for zones without a limit
	var poolOf [terms.MaxZones]int
	for i, p := range s.pools {
		for _, zone := range p.zones {
			poolOf[zone] = i + 1
		}
	}
	for _, p := range c.features {
		zone := p.key.Zone()
		if p.sites >= s.minSites && s.zoneWeights[zone] > 0 && s.allows(zone, d.dict.Name(p.key.ID())) {
			pools[poolOf[zone]] = append(pools[poolOf[zone]], p)
		}
	}
	selected := pools[0]
	for i, p := range s.pools {
		selected = append(selected, c.best(pools[i+1], p.keep, s.statistic)...)
	}
	return selected
}

// vectorize gives each example a vector, or several that share its cost.
func vectorize(examples []*example, scorer *linear.Scorer, zoneWeights []float64, c census, s *svmRecipe) (problem []svm.Example) {
	for _, e := range examples {
		views := [][]terms.Count{e.counts}
		if s.copies {
			views = append(views, filter(e.copies, func(counts []terms.Count) bool { return counts != nil })...)
		}
		positive, cost := e.truth == s.class, 1/float64(len(views))
		if side := c.negatives; s.balanced {
			if positive {
				side = c.positives
			}
			cost *= (c.positives + c.negatives) / (2 * side)
		}
		for _, counts := range views {
			vector := make([]svm.Element, 0, len(counts))
			for index, value := range scorer.Vector(counts, 0) {
				vector = append(vector, svm.Element{Index: index, Value: float32(value * zoneWeights[index])})
			}
			problem = append(problem, svm.Example{Vector: vector, Positive: positive, Cost: cost})
		}
	}
	return problem
}
