// Package rank chooses one of several candidates, or none, by a linear function of their named features.
package rank

// MaxCandidates is how many a [List] keeps. Later ones are dropped.
const MaxCandidates = 256

// List is the candidates for one value. The zero value is empty, and Reset keeps its memory.
type List struct {
	values   []string
	starts   []int // in features, by candidate
	features []Feature
	isFull   bool
}

// Feature is something that is known of a candidate. Values are of the order of 1.
type Feature struct {
	Name  string
	Value float64
}

// Bias is the feature that every candidate has. Its weight sets how readily a ranker answers.
const Bias = "bias"

// Reset empties the list.
func (l *List) Reset() {
	*l = List{values: l.values[:0], starts: l.starts[:0], features: l.features[:0]}
}

// Add starts a candidate. The features that follow are its own.
func (l *List) Add(value string) {
	if l.isFull = len(l.values) == MaxCandidates; !l.isFull {
		l.values, l.starts = append(l.values, value), append(l.starts, len(l.features))
		l.Set(Bias, 1)
	}
}

// Set gives the last candidate a feature.
func (l *List) Set(name string, value float64) {
	if value != 0 && !l.isFull {
		l.features = append(l.features, Feature{name, value})
	}
}

// If gives the last candidate a feature of value 1, if it holds.
func (l *List) If(name string, holds bool) {
	if holds {
		l.Set(name, 1)
	}
}

// Len returns the number of candidates.
func (l *List) Len() int { return len(l.values) }

// Value returns that of a candidate.
func (l *List) Value(i int) string { return l.values[i] }

// Features returns those of a candidate, valid until Reset.
func (l *List) Features(i int) []Feature {
	if i+1 < len(l.starts) {
		return l.features[l.starts[i]:l.starts[i+1]]
	}
	return l.features[l.starts[i]:]
}

// Weights are a ranker: the weight of each feature by name.
type Weights map[string]float64

// Score returns that of a candidate. To give no answer scores zero.
func (w Weights) Score(l *List, i int) (score float64) {
	for _, f := range l.Features(i) {
		score += w[f.Name] * f.Value
	}
	return score
}

// Choose returns the first of the best candidates, if it is better than no answer.
func (w Weights) Choose(l *List) (best int, ok bool) {
	var top float64
	for i := range l.values {
		if score := w.Score(l, i); score > top {
			best, top = i, score
		}
	}
	return best, top > 0
}
