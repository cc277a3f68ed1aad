package evaluate

import (
	"math"
	"slices"

	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// Bin is the cases whose probabilities lie in one tenth of the range.
type Bin struct {
	Cases               int
	Predicted, Observed float64 // the mean probability, and the share that are of the class
}

// Calibration returns the bins that have cases, from the least probable up.
func Calibration(r *Report, class pageclass.Label) []Bin {
	bins := make([]Bin, 10)
	for _, c := range r.Cases {
		score := c.Score(class)
		if score == (model.Score{}) {
			continue
		}
		b := &bins[min(int(score.Probability*float64(len(bins))), len(bins)-1)]
		b.Cases++
		b.Predicted += score.Probability
		if c.Truth == class {
			b.Observed++
		}
	}
	bins = slices.DeleteFunc(bins, func(b Bin) bool { return b.Cases == 0 })
	for i, b := range bins {
		bins[i].Predicted, bins[i].Observed = b.Predicted/float64(b.Cases), b.Observed/float64(b.Cases)
	}
	return bins
}

// CalibrationError is the expected gap between a probability and the truth, over ten bins of equal width.
func (r *Report) CalibrationError(class pageclass.Label) float64 {
	var gap, cases float64
	for _, b := range Calibration(r, class) {
		gap, cases = gap+float64(b.Cases)*math.Abs(b.Predicted-b.Observed), cases+float64(b.Cases)
	}
	return gap / cases
}
