package fit

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pageclass/pageclass/internal/linear"
)

func TestSigmoidRecoversItsCurve(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	samples := make([]sample, 20000)
	for i := range samples {
		output := random.NormFloat64()
		samples[i] = sample{[]float64{output}, random.Float64() < linear.Sigmoid(3*output-1)}
	}
	curve := fitLogistic(samples, 0)
	assert.InDelta(t, 3, curve.weights[0], 0.1)
	assert.InDelta(t, -1, curve.weights[1], 0.1)
}
