package linear

import (
	"github.com/pageclass/pageclass/model"
)

// BestKinds returns the indexes in kinds of the kind of a label with the highest margin, and of that of any other label, or -1.
func BestKinds(kinds []model.Head, margins []float64, label string) (own, other int) {
	own, other = -1, -1
	for i := range kinds {
		best := &other
		if kinds[i].KindOf == label {
			best = &own
		}
		if *best < 0 || margins[i] > margins[*best] {
			*best = i
		}
	}
	return own, other
}

// Blended returns the margin of a class, given those of all the heads. If shares is not nil, it sets each head's share
// in that: the margin is a constant plus the sum of each head's margin times its share.
func Blended(heads []model.Head, margins []float64, class int, shares []float64) float64 {
	clear(shares)
	sum := 0.0
	take := func(head int, weight float64) {
		if sum += weight * margins[head]; shares != nil {
			shares[head] += weight
		}
	}
	b := heads[class].Blend
	if b == nil {
		take(class, 1)
		return sum
	}
	first := len(heads) - len(b.Kinds)
	take(class, b.SVM)
	own, other := BestKinds(heads[first:], margins[first:], heads[class].Name)
	if own >= 0 {
		take(first+own, b.BestOwn)
	}
	if other >= 0 {
		take(first+other, b.BestOther)
	}
	for i, weight := range b.Kinds {
		if margins[first+i] > b.Floor {
			take(first+i, weight)
		} else {
			sum += weight * b.Floor
		}
	}
	return sum + b.Constant
}
