package evaluate

// Tally counts the outcomes for one class. A figure whose denominator is zero is NaN.
type Tally struct {
	Hits, Misses, FalseAlarms, Rejections int
}

func (t *Tally) add(truth, called bool) {
	switch {
	case truth && called:
		t.Hits++
	case truth:
		t.Misses++
	case called:
		t.FalseAlarms++
	default:
		t.Rejections++
	}
}

// Ratio is part divided by whole, and NaN where both are zero.
func Ratio(part, whole int) float64 { return float64(part) / float64(whole) }

// Precision is the share of the inputs given the label that deserve it.
func (t Tally) Precision() float64 { return Ratio(t.Hits, t.Hits+t.FalseAlarms) }

// Recall is the share of the inputs of the class that were given its label.
func (t Tally) Recall() float64 { return Ratio(t.Hits, t.Hits+t.Misses) }

// F1 is the harmonic mean of precision and recall.
func (t Tally) F1() float64 { return Ratio(2*t.Hits, 2*t.Hits+t.Misses+t.FalseAlarms) }

// Accuracy is the share of all inputs that were put on the right side.
func (t Tally) Accuracy() float64 {
	return Ratio(t.Hits+t.Rejections, t.Hits+t.Rejections+t.Misses+t.FalseAlarms)
}

// BalancedAccuracy is the mean of the accuracies inside and outside the class.
func (t Tally) BalancedAccuracy() float64 {
	return (t.Recall() + Ratio(t.Rejections, t.Rejections+t.FalseAlarms)) / 2
}
