// Package svm fits linear support vector machines. It knows nothing of text.
package svm

import (
	"math"
	"math/rand/v2"
)

// Element is one non-zero coordinate of a vector.
type Element struct {
	Index int32
	Value float32
}

// Example is a labelled sparse vector.
type Example struct {
	Vector   []Element
	Positive bool
	// Cost is the C of this example, which carries its class weight. It must be above zero.
	Cost float64
	// Offset is added to the function's value for this example. It stands for an earlier function that is being adjusted.
	Offset float64
}

// Machine is a linear function.
type Machine struct {
	Weights   []float64
	Intercept float64
}

// Output returns the function's value at x.
func (m *Machine) Output(x []Element) float64 {
	sum := m.Intercept
	for _, e := range x {
		sum += m.Weights[e.Index] * float64(e.Value)
	}
	return sum
}

func (m *Machine) add(x []Element, bias, factor float64) {
	m.Intercept += factor * bias
	for _, e := range x {
		m.Weights[e.Index] += factor * float64(e.Value)
	}
}

// MaxPasses is how often [Fit] goes through the examples at most.
const MaxPasses = 1000

// Fit minimises
//
//	(|w|² + b²)/2 + Σ Cᵢ max(0, 1 − yᵢ(w·xᵢ + b + offsetᵢ))²
//
// by coordinate descent on the dual with shrinking: Algorithm 3 of Hsieh, Chang,
// Lin, Keerthi and Sundararajan, "A Dual Coordinate Descent Method for
// Large-scale Linear SVM", ICML 2008. It stops when the projected gradients lie
// within tolerance of each other. The seed fixes the order of visits, and so the result.
// It reports whether it got there: if not, it stopped after MaxPasses, and the weights are the best so far.
func Fit(examples []Example, dimension int, tolerance float64, seed uint64) (m Machine, converged bool) {
	return descend(examples, dimension, 1, tolerance, seed)
}

// Adjust is [Fit] with b held at zero. Given an earlier function's values as the offsets, it finds the least change to that
// function's weights, and leaves alone every vector that shares no coordinate with the examples.
func Adjust(examples []Example, dimension int, tolerance float64, seed uint64) (m Machine, converged bool) {
	return descend(examples, dimension, 0, tolerance, seed)
}

// descend takes the intercept as the weight of one more coordinate, whose value is bias: 1 or 0.
func descend(examples []Example, dimension int, bias, tolerance float64, seed uint64) (m Machine, converged bool) {
	m = Machine{Weights: make([]float64, dimension)}
	alphas, curvatures := make([]float64, len(examples)), make([]float64, len(examples))
	order := make([]int, len(examples))
	for i, example := range examples {
		order[i] = i
		curvatures[i] = bias + 0.5/example.Cost
		for _, e := range example.Vector {
			curvatures[i] += float64(e.Value) * float64(e.Value)
		}
	}

	random := rand.New(rand.NewPCG(seed, 0))
	active, shrinkAbove := order, math.Inf(1)
	for range MaxPasses {
		random.Shuffle(len(active), func(i, j int) { active[i], active[j] = active[j], active[i] })
		lowest, highest := 0.0, 0.0
		for k := 0; k < len(active); k++ {
			i := active[k]
			example, y := &examples[i], -1.0
			if example.Positive {
				y = 1
			}
			gradient := y*(m.Output(example.Vector)+example.Offset) - 1 + alphas[i]*0.5/example.Cost
			if alphas[i] == 0 && gradient >= 0 {
				if gradient > shrinkAbove { // far on the right side: set it aside
					last := len(active) - 1
					active[k], active[last] = active[last], active[k]
					active = active[:last]
					k--
				}
				continue
			}
			lowest, highest = min(lowest, gradient), max(highest, gradient)
			step := max(-gradient/curvatures[i], -alphas[i])
			alphas[i] += step
			m.add(example.Vector, bias, step*y)
		}

		converged = highest-lowest <= tolerance
		if converged && len(active) == len(order) {
			return m, true
		}
		if shrinkAbove = highest; converged || highest == 0 {
			shrinkAbove = math.Inf(1)
		}
		if converged { // check those set aside
			active = order
		}
	}
	return m, false
}
