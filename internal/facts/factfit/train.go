// Package factfit trains the rankers of facts, as SVMs over the differences between right and wrong
// candidates (Joachims, "Optimizing Search Engines using Clickthrough Data", KDD 2002).
package factfit

import (
	"cmp"
	"slices"

	"github.com/pageclass/pageclass/internal/facts"
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/svm"
)

const (
	cost = 0.15
	// rivals is how many of a page's best wrong candidates a round takes up. The rest are easy.
	rivals = 4
	// rounds of fitting, each with the right answers and the rivals that the last one scored best.
	rounds    = 4
	tolerance = 0.02
)

// Train returns a ranker for each field that some example scores.
func Train(examples []facts.Example) facts.Rankers {
	rankers, finder := facts.Rankers{}, new(facts.Finder)
	for _, fields := range [][]facts.Field{facts.ProductFields, facts.ReviewFields} {
		for i, field := range fields {
			p := problem{indexes: map[string]int32{}}
			for _, e := range examples {
				if _, isScored := e.Truth[field]; isScored {
					finder.Visit(e.Sheet, fields[:i+1], rankers, func(f facts.Field, l *rank.List, _ int) {
						if f == field {
							p.add(l, func(value string) bool { return e.Truth.Accepts(field, value) })
						}
					})
				}
			}
			if len(p.pages) > 0 {
				rankers[field.String()] = p.solve()
			}
		}
	}
	return rankers
}

// problem is the candidates of one field on all pages.
type problem struct {
	indexes map[string]int32 // of the features
	pages   []page
}

// page has the vectors of its candidates. To give no answer is the zero vector.
type page struct{ right, wrong []vector }

type vector = []svm.Element

func (p *problem) add(l *rank.List, isRight func(string) bool) {
	var one page
	for i := range l.Len() {
		var v vector
		for _, f := range l.Features(i) {
			index, known := p.indexes[f.Name]
			if !known {
				index = int32(len(p.indexes))
				p.indexes[f.Name] = index
			}
			v = append(v, svm.Element{Index: index, Value: float32(f.Value)})
		}
		if isRight(l.Value(i)) {
			one.right = append(one.right, v)
		} else {
			one.wrong = append(one.wrong, v)
		}
	}
	p.pages = append(p.pages, one)
}

func (p *problem) solve() map[string]float64 {
	m := svm.Machine{Weights: make([]float64, len(p.indexes))}
	// Once a rival, always one: or else the rounds would go in circles.
	isRival := make([][]bool, len(p.pages))
	for round := range rounds {
		var pairs []svm.Example
		for i, page := range p.pages {
			if round == 0 {
				isRival[i] = make([]bool, len(page.wrong))
			}
			pairs = page.appendPairs(pairs, &m, isRival[i])
		}
		m, _ = svm.Fit(pairs, len(p.indexes), tolerance, 0) // the best so far will do
	}
	weights := map[string]float64{}
	for name, i := range p.indexes {
		weights[name] = m.Weights[i]
	}
	return weights
}

// appendPairs asks the best right candidate to beat no answer, and that to beat the rivals if there is no right one.
func (p page) appendPairs(pairs []svm.Example, m *svm.Machine, isRival []bool) []svm.Example {
	var winner vector
	if len(p.right) > 0 {
		winner = p.right[byScore(p.right, m)[0]]
		pairs = appendPair(pairs, winner, nil)
	}
	for _, i := range byScore(p.wrong, m)[:min(len(p.wrong), rivals)] {
		isRival[i] = true
	}
	for i, loser := range p.wrong {
		if isRival[i] {
			pairs = appendPair(pairs, winner, loser)
		}
	}
	return pairs
}

// byScore returns the indexes of vectors, the best first.
func byScore(vectors []vector, m *svm.Machine) []int {
	order, scores := make([]int, len(vectors)), make([]float64, len(vectors))
	for i, v := range vectors {
		order[i], scores[i] = i, m.Output(v)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return order
}

// appendPair adds the difference both ways round, which keeps the intercept at zero.
func appendPair(pairs []svm.Example, winner, loser vector) []svm.Example {
	forward := slices.Clone(winner)
	for _, e := range loser {
		if i := slices.IndexFunc(forward, func(w svm.Element) bool { return w.Index == e.Index }); i >= 0 {
			forward[i].Value -= e.Value
		} else {
			forward = append(forward, svm.Element{Index: e.Index, Value: -e.Value})
		}
	}
	backward := slices.Clone(forward)
	for i := range backward {
		backward[i].Value *= -1
	}
	return append(pairs, svm.Example{Vector: forward, Positive: true, Cost: cost}, svm.Example{Vector: backward, Cost: cost})
}
