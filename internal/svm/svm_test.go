package svm

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const dimension, positiveCost, negativeCost = 300, 2.0, 0.5

// noisyProblem returns sparse, unbalanced examples that no plane separates.
func noisyProblem(n int) []Example {
	random := rand.New(rand.NewPCG(1, 2))
	examples := make([]Example, n)
	for i := range examples {
		e, signal := &examples[i], random.NormFloat64()
		for index := range int32(dimension) {
			if random.IntN(10) == 0 {
				value := float32(random.IntN(64)+1) / 128
				e.Vector = append(e.Vector, Element{index, value})
				signal += float64(value) * float64(index%5-2)
			}
		}
		if e.Positive, e.Cost = signal > 1.5, negativeCost; e.Positive {
			e.Cost = positiveCost
		}
	}
	return examples
}

func objective(m Machine, examples []Example) float64 {
	total := m.Intercept * m.Intercept / 2
	for _, w := range m.Weights {
		total += w * w / 2
	}
	for _, e := range examples {
		margin := m.Output(e.Vector)
		if !e.Positive {
			margin = -margin
		}
		total += e.Cost * max(0, 1-margin) * max(0, 1-margin)
	}
	return total
}

func TestTwoPointsHaveTheClosedFormSolution(t *testing.T) {
	m, converged := Fit([]Example{{Vector: []Element{{0, 1}}, Positive: true, Cost: 1}, {Vector: []Element{{0, -1}}, Cost: 1}}, 1, 1e-9, 0)
	require.True(t, converged)
	// w²/2 + 2(1-w)² is least at 0.8.
	assert.InDelta(t, 0.8, m.Weights[0], 1e-6)
	assert.InDelta(t, 0, m.Intercept, 1e-6)
}

func TestSeedFixesTheResult(t *testing.T) {
	examples := noisyProblem(200)
	fit := func(seed uint64) Machine {
		m, _ := Fit(examples, dimension, 0.1, seed)
		return m
	}
	first := fit(7)
	assert.Equal(t, first, fit(7))
	assert.NotEqual(t, first, fit(8))
}

func TestFitSaysWhenItStopsAtItsLimit(t *testing.T) {
	// One point with both labels: each step all but undoes the last, the more so the higher the cost.
	for cost, want := range map[float64]bool{1: true, 1e6: false} {
		point := []Element{{0, 1}}
		_, converged := Fit([]Example{{Vector: point, Positive: true, Cost: cost}, {Vector: point, Cost: cost}}, 1, 0.05, 0)
		assert.Equal(t, want, converged, "cost %v", cost)
	}
}

func TestAgreesWithLIBLINEAR(t *testing.T) {
	if _, err := exec.LookPath("liblinear-train"); err != nil {
		t.Skip("needs liblinear-train, from Debian's liblinear-tools")
	}
	examples := noisyProblem(1500)
	training := examples[:1000]
	theirs := fitWithLIBLINEAR(t, training)
	ours, converged := Fit(training, dimension, 1e-5, 0)
	require.True(t, converged)

	assert.InEpsilon(t, objective(theirs, training), objective(ours, training), 1e-6)
	for _, e := range examples {
		require.InDelta(t, theirs.Output(e.Vector), ours.Output(e.Vector), 1e-3)
	}
}

func fitWithLIBLINEAR(t *testing.T, examples []Example) Machine {
	t.Helper()
	var data strings.Builder
	for _, e := range examples {
		data.WriteString(map[bool]string{true: "1", false: "-1"}[e.Positive])
		for _, element := range e.Vector {
			fmt.Fprintf(&data, " %d:%v", element.Index+1, element.Value)
		}
		data.WriteByte('\n')
	}
	input, output := filepath.Join(t.TempDir(), "data"), filepath.Join(t.TempDir(), "model")
	require.NoError(t, os.WriteFile(input, []byte(data.String()), 0o600))
	log, err := exec.CommandContext(t.Context(), "liblinear-train", "-s", "1", "-B", "1", "-e", "0.00001", "-c", "1",
		"-w1", fmt.Sprint(positiveCost), "-w-1", fmt.Sprint(negativeCost), input, output).CombinedOutput()
	require.NoError(t, err, "%s", log)

	saved, err := os.ReadFile(output)
	require.NoError(t, err)
	header, numbers, _ := strings.Cut(string(saved), "\nw\n")
	require.Contains(t, header, "label 1 -1")
	var weights []float64
	for field := range strings.FieldsSeq(numbers) {
		w, err := strconv.ParseFloat(field, 64)
		require.NoError(t, err)
		weights = append(weights, w)
	}
	require.Len(t, weights, dimension+1)
	return Machine{Weights: weights[:dimension], Intercept: weights[dimension]}
}

func TestAdjustMovesOnlyWhatTheOffsetsLeaveWrong(t *testing.T) {
	m, converged := Adjust([]Example{
		{Vector: []Element{{0, 1}}, Positive: true, Cost: 1e6, Offset: -2},
		{Vector: []Element{{1, 1}}, Positive: true, Cost: 1e6, Offset: 5},
		{Vector: []Element{{2, 2}}, Cost: 1e6, Offset: 1},
	}, 4, 1e-6, 0)
	assert.True(t, converged)
	assert.InDeltaSlice(t, []float64{3, 0, -1, 0}, m.Weights, 1e-4)
	assert.Zero(t, m.Intercept)
}
