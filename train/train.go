// Package train makes models from labelled pages or snippets, and measures them.
//
// Read the data once with [ReadPages] or [ReadSnippets], then train or
// cross-validate with as many settings as needed. The same data and settings
// give the same model file.
package train

import (
	"fmt"
	"maps"
	"math"
	"strings"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/parallel"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
)

// tuningFolds is the number of folds within the training data that choose C and calibrate.
const tuningFolds = 5

// train returns the model of the whole dataset.
func (d *dataset) train(r *recipe) (*model.Model, error) {
	spec, err := d.fit(d.examples, r)
	if err != nil {
		return nil, err
	}
	spec.Digest, spec.ListStems, spec.Stems = d.digestText(), d.listStems, d.commonStems(spec)
	return model.New(spec)
}

// fit makes a model of the given examples, and looks at no others.
func (d *dataset) fit(examples []*example, r *recipe) (model.Spec, error) {
	examples = judgeable(examples)
	if err := d.checkSize(examples); err != nil {
		return model.Spec{}, err
	}
	spec := model.Spec{Kind: d.schema.Kind, Examples: len(examples), RawZones: r.rawZones, Lists: maps.Clone(d.lists)}
	indexes := map[[2]string]int{}
	for class := range r.classes {
		fitted, err := d.fitClass(examples, r, &r.classes[class])
		if err != nil {
			return model.Spec{}, err
		}
		spec.Classes = append(spec.Classes, fitted.Classes[0])
		maps.Copy(spec.Lists, fitted.Lists)
		for _, f := range fitted.Features {
			name := [2]string{f.Term, f.Zone}
			if _, ok := indexes[name]; !ok {
				indexes[name] = len(spec.Features)
				spec.Features = append(spec.Features, model.Feature{Term: f.Term, Zone: f.Zone})
			}
			spec.Features[indexes[name]].Weights[class] = f.Weights[0]
		}
	}
	return spec, nil
}

// fitClass chooses the cost, the calibration and the threshold on held-out sites, then fits all the examples.
func (d *dataset) fitClass(examples []*example, r *recipe, s *svmRecipe) (model.Spec, error) {
	cost, curve, err := d.tune(examples, r, s)
	if err != nil {
		return model.Spec{}, err
	}
	fitted, err := d.fitSVM(examples, r, s, []float64{cost})
	if err != nil {
		return model.Spec{}, err
	}
	c := &fitted[0].Classes[0]
	if s.confidence > 0 {
		c.Threshold = (linear.Logit(s.confidence) - curve.offset) / curve.slope
	}
	c.Slope, c.Offset = curve.slope, curve.offset+curve.slope*c.Threshold
	c.Share = float64(len(filter(examples, func(e *example) bool { return e.Truth == s.class }))) / float64(len(examples))
	for _, x := range []*float64{&c.Intercept, &c.Threshold, &c.Slope, &c.Offset, &c.Share} {
		*x = math.Round(*x*1e8) / 1e8 // more digits would only be noise in a diff
	}
	return fitted[0], nil
}

// tune returns the cost whose held-out outputs give the best probabilities, and the curve that gives them.
func (d *dataset) tune(examples []*example, r *recipe, s *svmRecipe) (cost float64, curve sigmoid, err error) {
	if r.uncalibrated {
		return s.costs[0], sigmoid{slope: 1}, nil
	}
	folds := splitBySite(examples, tuningFolds, r.seed)
	byFold, err := parallel.Collect(folds, func(f fold) ([][]sample, error) { return d.holdOut(f, r, s) })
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

// holdOut returns, for each cost, the outputs on a fold's test examples of an SVM fitted to its others.
func (d *dataset) holdOut(f fold, r *recipe, s *svmRecipe) ([][]sample, error) {
	fitted, err := d.fitSVM(f.train, r, s, s.costs)
	if err != nil {
		return nil, err
	}
	byCost := make([][]sample, len(fitted))
	for i, spec := range fitted {
		scorer, err := linear.NewScorer(spec, d.dict, d.schema.Zones)
		if err != nil {
			return nil, err
		}
		for _, e := range f.test {
			byCost[i] = append(byCost[i], sample{scorer.Margins(e.counts)[0], e.Truth == s.class})
		}
	}
	return byCost, nil
}

// commonStems lists the words met in training whose stems the model uses.
func (d *dataset) commonStems(spec model.Spec) model.Stems {
	used := map[terms.ID]bool{}
	for _, f := range spec.Features {
		for stem := range strings.SplitSeq(f.Term, " ") {
			used[d.dict.ID(stem)] = true
		}
	}
	return d.dict.Stems(func(id terms.ID) bool { return used[id] || d.dict.IsListed(id) })
}
