package fit

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/pageclass/pageclass/internal/folds"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/parallel"
	"github.com/pageclass/pageclass/internal/svm"
)

// tuningFolds is the number of folds within the training data that choose C and calibrate.
const tuningFolds = 5

// foldMemory is how many bytes the vectors of the folds in progress may take together, however many cores there are.
const foldMemory = 384 << 20

// foldsAtOnce returns how many sets of the examples' vectors fit in foldMemory.
func foldsAtOnce(examples []*example) int {
	const elementSize = 8 // of an svm.Element
	elements := 1
	for _, e := range examples {
		for _, v := range e.views {
			elements += len(v.slots)
		}
	}
	return foldMemory / elementSize / elements
}

// heldOut returns, for each example, the outputs of the heads that fit makes from the examples of the other sites.
// They must all have one space. It also returns those that fit makes from all.
func heldOut(examples []*example, seed uint64, fit func([]*example) []*head) (outputs [][]float64, whole []*head) {
	members := make([]folds.Member, len(examples))
	for i, e := range examples {
		members[i] = folds.Member{Site: strconv.Itoa(e.site), Truth: e.truth}
	}
	outputs = make([][]float64, len(examples))
	split := append(folds.BySite(members, tuningFolds, seed), folds.Fold{})
	for heads := range parallel.MapAtMost(foldsAtOnce(examples), slices.Values(split), func(f folds.Fold) []*head {
		if f.Test == nil {
			return fit(examples)
		}
		heads := fit(pick(examples, f.Train))
		var vector []svm.Element
		for _, i := range f.Test {
			vector = heads[0].space.vector(examples[i].views[0], vector)
			for _, h := range heads {
				outputs[i] = append(outputs[i], h.output(vector))
			}
		}
		return nil
	}) {
		whole = heads
	}
	return outputs, whole
}

// tuned is the head of a class, and its output for each example when that one's site was held out.
type tuned struct {
	*head
	outputs []float64
	curve   logistic
}

// tune fits the head whose cost gives the best probabilities on held-out sites.
func (d *dataset) tune(examples []*example, r *recipe, s *svmRecipe) (best tuned, err error) {
	if r.uncalibrated {
		return tuned{head: d.pose(examples, r, s).fitSVM(r, s, s.costs[0]), curve: logistic{weights: []float64{1, 0}}}, nil
	}
	outputs, heads := heldOut(examples, r.seed, func(training []*example) (heads []*head) {
		p := d.pose(training, r, s)
		for _, cost := range s.costs {
			heads = append(heads, p.fitSVM(r, s, cost))
		}
		return heads
	})
	for i, h := range heads {
		t, samples := tuned{head: h}, make([]sample, len(examples))
		for j, e := range examples {
			t.outputs, samples[j] = append(t.outputs, outputs[j][i]), sample{outputs[j][i : i+1], e.truth == s.class}
		}
		if t.curve = fitLogistic(samples, 0); t.curve.weights[0] > 0 && (best.head == nil || t.curve.loss < best.curve.loss) {
			best = t
		}
	}
	if best.head == nil {
		err = fmt.Errorf("the features do not tell %s from the rest on sites held out: check the labels, or add examples", s.class)
	}
	return best, err
}

// calibrate sets a head's threshold and probabilities from its curve.
func (t tuned) calibrate(examples []*example, s *svmRecipe) {
	slope, offset := t.curve.weights[0], t.curve.weights[1]
	if s.confidence > 0 {
		t.Threshold = (linear.Logit(s.confidence) - offset) / slope
	}
	t.Slope, t.Offset = slope, offset+slope*t.Threshold
	t.Share = float64(len(filter(examples, func(e *example) bool { return e.truth == s.class }))) / float64(len(examples))
	round(&t.Intercept, &t.Threshold, &t.Slope, &t.Offset, &t.Share)
}

// round drops digits that would only be noise in a diff.
func round(numbers ...*float64) {
	for _, x := range numbers {
		*x = math.Round(*x*1e8) / 1e8
	}
}
