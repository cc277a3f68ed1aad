package fit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/parallel"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// kind is a kind of page within its label.
type kind struct {
	label pageclass.Label
	name  string
}

// kindsOf returns the kinds that have enough examples for a head, and notes the others.
func (d *dataset) kindsOf(examples []*example) (kinds []kind) {
	byKind := map[kind][]*example{}
	for _, e := range examples {
		if k := (kind{e.truth, e.kind}); k.name != "" {
			byKind[k] = append(byKind[k], e)
		}
	}
	for _, k := range slices.SortedFunc(maps.Keys(byKind), func(a, b kind) int {
		return cmp.Or(cmp.Compare(a.label, b.label), cmp.Compare(a.name, b.name))
	}) {
		if sites := countSites(byKind[k]); len(byKind[k]) >= minClassExamples && sites >= minClassSites {
			kinds = append(kinds, k)
		} else {
			d.notes.add(fmt.Sprintf("the kind %q of %s gets no head: that takes %d pages from %d sites", k.name, k.label, minClassExamples, minClassSites))
		}
	}
	return kinds
}

// fitKinds fits a head for each kind against all other pages. A page of its label that has no kind is on neither side.
func (d *dataset) fitKinds(examples []*example, kinds []kind, r *recipe) []*head {
	p := d.pose(examples, r, r.kinds)
	// The kinds share their vectors, so they can use all cores even when memory allows one fold at a time.
	return slices.Collect(parallel.Map(slices.Values(kinds), func(k kind) *head {
		h := p.solve(k.name, func(e *example) side {
			if e.truth == k.label && e.kind == "" {
				return neither
			}
			return sideOf(e.truth == k.label && e.kind == k.name)
		}, r.kinds.costs[0], r.kinds.balance, r.seed)
		h.KindOf = k.label.String()
		round(&h.Intercept)
		return h
	}))
}

const (
	// blendFloor is the margin below which a kind says no more: how unlike a forum a page is tells nothing of what it is.
	blendFloor = -0.8
	// blendPenalty pulls the weights of the kinds toward zero, and so the blend toward the class's own SVM.
	blendPenalty = 1.0
)

// blendInputs returns what a blend weighs: the SVM's margin, the best kind of its label, the best of another, and each kind.
func blendInputs(svm float64, kinds []model.Head, margins []float64, label string) []float64 {
	inputs := []float64{svm, 0, 0}
	own, other := linear.BestKinds(kinds, margins, label)
	for i, best := range []int{own, other} {
		if best >= 0 {
			inputs[1+i] = margins[best]
		}
	}
	for _, margin := range margins {
		inputs = append(inputs, max(margin, blendFloor))
	}
	return inputs
}

// blend lets the kinds correct a calibrated class, given their outputs on held-out sites. Its margin keeps its scale and its zero.
func (t tuned) blend(examples []*example, kinds []model.Head, outputs [][]float64) {
	samples := make([]sample, len(examples))
	for i, e := range examples {
		samples[i] = sample{blendInputs(t.outputs[i]-t.Threshold, kinds, outputs[i], t.Name), e.truth.String() == t.Name}
	}
	w := fitLogistic(samples, append([]float64{0}, slices.Repeat([]float64{blendPenalty}, 2+len(kinds))...)...).weights
	w[len(w)-1] -= t.Offset
	for i := range w {
		w[i] /= t.Slope
		round(&w[i])
	}
	t.Blend = &model.Blend{SVM: w[0], BestOwn: w[1], BestOther: w[2], Kinds: w[3 : len(w)-1], Floor: blendFloor, Constant: w[len(w)-1]}
}
