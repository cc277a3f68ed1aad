package fit

import (
	"fmt"
	"strconv"

	"github.com/pageclass/pageclass/internal/folds"
	"github.com/pageclass/pageclass/internal/parallel"
	"github.com/pageclass/pageclass/internal/svm"
)

// tuningFolds is the number of folds within the training data that choose C and calibrate.
const tuningFolds = 5

// tune returns the cost whose held-out outputs give the best probabilities, and the curve that gives them.
func (d *dataset) tune(examples []*example, r *recipe, s *svmRecipe) (cost float64, curve sigmoid, err error) {
	if r.uncalibrated {
		return s.costs[0], sigmoid{slope: 1}, nil
	}
	members := make([]folds.Member, len(examples))
	for i, e := range examples {
		members[i] = folds.Member{Site: strconv.Itoa(e.site), Truth: e.truth}
	}
	byFold, err := parallel.Collect(folds.BySite(members, tuningFolds, r.seed), func(f folds.Fold) ([][]sample, error) {
		return d.holdOut(pick(examples, f.Train), pick(examples, f.Test), r, s), nil
	})
	if err != nil {
		return 0, curve, err
	}
	for i := range s.costs {
		var samples []sample
		for _, byCost := range byFold {
			samples = append(samples, byCost[i]...)
		}
		if candidate := fitSigmoid(samples); candidate.slope > 0 && (cost == 0 || candidate.loss < curve.loss) {
			cost, curve = s.costs[i], candidate
		}
	}
	if cost == 0 {
		err = fmt.Errorf("the features do not tell %s from the rest on sites held out: check the labels, or add examples", s.class)
	}
	return cost, curve, err
}

// holdOut returns, for each cost, the outputs on test of an SVM fitted to training.
func (d *dataset) holdOut(training, test []*example, r *recipe, s *svmRecipe) [][]sample {
	p, byCost := d.pose(training, r, s), make([][]sample, len(s.costs))
	var vector []svm.Element
	for i, cost := range s.costs {
		h := p.fitSVM(r, s, cost)
		for _, e := range test {
			vector = h.space.vector(e.views[0], vector)
			byCost[i] = append(byCost[i], sample{h.output(vector), e.truth == s.class})
		}
	}
	return byCost
}
