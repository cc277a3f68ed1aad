package fit

import (
	"fmt"
	"math"
	"slices"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/svm"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// recipe is how a model is made from a dataset.
type recipe struct {
	classes  []svmRecipe
	kinds    *svmRecipe // for the heads of the kinds, if any are wanted; it has no class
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
	zoneWeights map[linear.Zone]float64
	allows      func(zone linear.Zone, term string) bool
	// pools limit how many features are kept of sets of zones.
	pools     []pool
	statistic Statistic
	minSites  int
	idf       bool

	copies bool // train on the altered copies too
	// balance is 1 to weigh both sides the same however many examples each has, and 0 to weigh each example the same.
	balance float64
	costs   []float64

	// confidence is the probability from which an input matches. Zero keeps the SVM's own threshold.
	confidence float64
	// amend, if set, changes each fitted SVM, given the examples that it was fitted to.
	amend func(*head, census)
}

type pool struct {
	zones []linear.Zone
	keep  int
}

// tolerance is that of the solver. A tighter one changes no figure.
const tolerance = 0.05

// problem is examples as the solver sees them.
type problem struct {
	space   *space
	census  census
	slots   []int32   // of each dimension
	lengths []float64 // of each dimension's zone
	vectors []svm.Example
	of      []*example // each vector
}

// pose selects features and gives each example a vector, or several that share its cost.
func (d *dataset) pose(examples []*example, r *recipe, s *svmRecipe) *problem {
	examples = filter(examples, func(e *example) bool { return e.truth != s.leftOut })
	p := &problem{space: &space{data: d, scales: make([]float32, len(d.keys))}, census: d.takeCensus(examples, s.class)}
	for _, zone := range d.schema.Zones {
		p.space.raw = append(p.space.raw, slices.Contains(r.rawZones, zone))
	}
	dimensions := make([]int32, len(d.keys))
	for i, f := range d.selectFeatures(p.census, s) {
		w := model.Weight{Scale: 1}
		if s.idf {
			w.Scale = p.census.inverseFrequency(f)
		}
		p.space.scales[f.slot], dimensions[f.slot] = float32(w.Rounded().Scale), int32(i)
		p.slots, p.lengths = append(p.slots, f.slot), append(p.lengths, s.zoneWeights[f.key.zone])
	}
	var vector []svm.Element
	for _, e := range examples {
		views := e.views
		if !s.copies {
			views = views[:1]
		}
		for _, v := range views {
			vector = p.space.vector(v, vector)
			for i, x := range vector {
				dimension := dimensions[x.Index]
				vector[i] = svm.Element{Index: dimension, Value: x.Value * float32(p.lengths[dimension])}
			}
			p.vectors, p.of = append(p.vectors, svm.Example{Vector: slices.Clone(vector), Cost: 1 / float64(len(views))}), append(p.of, e)
		}
	}
	return p
}

// side is where an example stands for one head.
type side uint8

const (
	negative side = iota
	positive
	neither
)

func sideOf(isPositive bool) side {
	if isPositive {
		return positive
	}
	return negative
}

// solve returns a head that is not yet calibrated.
func (p *problem) solve(name string, sides func(*example) side, cost, balance float64, seed uint64) *head {
	var sizes [neither + 1]float64
	vectors := make([]svm.Example, 0, len(p.vectors))
	for i, v := range p.vectors {
		if side := sides(p.of[i]); side != neither {
			v.Positive, sizes[side] = side == positive, sizes[side]+v.Cost
			vectors = append(vectors, v)
		}
	}
	for i, v := range vectors {
		vectors[i].Cost *= cost * math.Pow((sizes[positive]+sizes[negative])/(2*sizes[sideOf(v.Positive)]), balance)
	}
	machine, converged := svm.Fit(vectors, len(p.slots), tolerance, seed)
	if !converged {
		p.space.data.notes.add(fmt.Sprintf(
			"the solver stopped at its limit of %d passes for %s with C = %v, so those weights are not the best: try a lower cost",
			svm.MaxPasses, name, cost))
	}
	h := &head{Head: model.Head{Name: name, Intercept: machine.Intercept}, space: p.space, weights: make([]float64, len(p.space.scales))}
	for i, w := range machine.Weights {
		// The zone's weight goes into the feature's, so serving need not know of it.
		h.weights[p.slots[i]] = model.Weight{Value: w * p.lengths[i]}.Rounded().Value
	}
	return h
}

// fitSVM solves a problem for the recipe's class.
func (p *problem) fitSVM(r *recipe, s *svmRecipe, cost float64) *head {
	h := p.solve(s.class.String(), func(e *example) side { return sideOf(e.truth == s.class) }, cost, s.balance, r.seed)
	if s.amend != nil {
		s.amend(h, p.census)
	}
	return h
}

func (d *dataset) selectFeatures(c census, s *svmRecipe) []presence {
	pools := make([][]presence, len(s.pools)+1) // the first is for zones without a limit
	poolOf := make([]int, len(d.schema.Zones))
	for i, p := range s.pools {
		for _, zone := range p.zones {
			poolOf[zone] = i + 1
		}
	}
	for _, p := range c.features {
		zone := p.key.zone
		if p.sites >= s.minSites && s.zoneWeights[zone] > 0 && s.allows(zone, d.dict.Name(p.key.id)) {
			pools[poolOf[zone]] = append(pools[poolOf[zone]], p)
		}
	}
	selected := pools[0]
	for i, p := range s.pools {
		selected = append(selected, c.best(pools[i+1], p.keep, s.statistic)...)
	}
	return selected
}
