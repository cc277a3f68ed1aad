package fit

import (
	"math"
	"slices"

	"github.com/pageclass/pageclass/internal/linear"
)

// sample is what heads gave an example that they were not trained on.
type sample struct {
	inputs   []float64
	positive bool
}

// logistic maps inputs to log odds.
type logistic struct {
	weights []float64 // of each input, and last the constant
	loss    float64   // the cross-entropy on the samples that it was fitted to, with the penalty
}

func (f logistic) logOdds(inputs []float64) float64 {
	z := f.weights[len(inputs)]
	for i, x := range inputs {
		z += f.weights[i] * x
	}
	return z
}

// fitLogistic is logistic regression by Newton's method, with a penalty on the square of each input's weight. With one input it
// is Platt scaling. As Platt (1999) advises, the targets stop short of 0 and 1, so that separable samples give finite weights.
func fitLogistic(samples []sample, penalties ...float64) logistic {
	positives := float64(len(filter(samples, func(s sample) bool { return s.positive })))
	negatives := float64(len(samples)) - positives
	targets := map[bool]float64{true: (positives + 1) / (positives + 2), false: 1 / (negatives + 2)}
	at := func(weights []float64) logistic {
		f := logistic{weights: weights}
		for i, penalty := range penalties {
			f.loss += penalty * weights[i] * weights[i] / 2
		}
		for _, s := range samples {
			z := f.logOdds(s.inputs)
			f.loss += max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))) - targets[s.positive]*z
		}
		return f
	}

	const settled, maxSteps = 1e-9, 100
	f := at(append(make([]float64, len(penalties)), math.Log((positives+1)/(negatives+1))))
	for range maxSteps {
		direction, next := newtonStep(f, samples, targets, penalties), logistic{loss: math.Inf(1)}
		for step := 1.0; !(next.loss <= f.loss) && step > settled; step /= 2 {
			weights := slices.Clone(f.weights)
			for i := range weights {
				weights[i] -= step * direction[i]
			}
			next = at(weights)
		}
		if !(next.loss < f.loss-settled) {
			break
		}
		f = next
	}
	return f
}

// newtonStep returns the inverse of the loss's Hessian times its gradient.
func newtonStep(f logistic, samples []sample, targets map[bool]float64, penalties []float64) []float64 {
	const ridge = 1e-9
	n := len(f.weights)
	rows := make([][]float64, n) // of the Hessian, each with its part of the gradient last
	for i := range rows {
		rows[i] = make([]float64, n+1)
		if rows[i][i] = ridge; i < len(penalties) {
			rows[i][i], rows[i][n] = ridge+penalties[i], penalties[i]*f.weights[i]
		}
	}
	x := make([]float64, n)
	for _, s := range samples {
		x[copy(x, s.inputs)] = 1
		p := linear.Sigmoid(f.logOdds(s.inputs))
		for i, row := range rows {
			for j := range x {
				row[j] += p * (1 - p) * x[i] * x[j]
			}
			row[n] += (p - targets[s.positive]) * x[i]
		}
	}
	for i, pivot := range rows { // Gauss-Jordan, which needs no pivoting on a positive definite matrix
		for j, row := range rows {
			if factor := row[i] / pivot[i]; j != i {
				for k := range row {
					row[k] -= factor * pivot[k]
				}
			}
		}
	}
	for i, row := range rows {
		x[i] = row[n] / row[i]
	}
	return x
}
