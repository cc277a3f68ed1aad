package fit

import (
	"math"

	"github.com/pageclass/pageclass/internal/linear"
)

// sample is the output of an SVM for an example that it was not trained on.
type sample struct {
	output   float64
	positive bool
}

// sigmoid maps outputs to probabilities.
type sigmoid struct {
	slope, offset float64
	loss          float64 // the cross-entropy on the samples that it was fitted to
}

// fitSigmoid is Platt scaling by Newton's method. As Platt (1999) advises, the
// targets stop short of 0 and 1, so that separable samples give a finite slope.
func fitSigmoid(samples []sample) sigmoid {
	positives := float64(len(filter(samples, func(s sample) bool { return s.positive })))
	negatives := float64(len(samples)) - positives
	target := func(s sample) float64 {
		if s.positive {
			return (positives + 1) / (positives + 2)
		}
		return 1 / (negatives + 2)
	}
	at := func(slope, offset float64) sigmoid {
		f := sigmoid{slope: slope, offset: offset}
		for _, s := range samples {
			z := slope*s.output + offset
			f.loss += max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))) - target(s)*z
		}
		return f
	}

	const ridge, settled, maxSteps = 1e-9, 1e-9, 100
	f := at(0, math.Log((positives+1)/(negatives+1)))
	for range maxSteps {
		var gSlope, gOffset, hMixed float64
		hSlope, hOffset := ridge, ridge
		for _, s := range samples {
			p := linear.Sigmoid(f.slope*s.output + f.offset)
			miss, spread := p-target(s), p*(1-p)
			gSlope, gOffset = gSlope+miss*s.output, gOffset+miss
			hSlope, hMixed, hOffset = hSlope+spread*s.output*s.output, hMixed+spread*s.output, hOffset+spread
		}
		determinant := hSlope*hOffset - hMixed*hMixed
		dSlope, dOffset := (hOffset*gSlope-hMixed*gOffset)/determinant, (hSlope*gOffset-hMixed*gSlope)/determinant
		next := at(f.slope-dSlope, f.offset-dOffset)
		for step := 0.5; next.loss > f.loss && step > settled; step /= 2 {
			next = at(f.slope-step*dSlope, f.offset-step*dOffset)
		}
		if !(next.loss < f.loss-settled) {
			break
		}
		f = next
	}
	return f
}
