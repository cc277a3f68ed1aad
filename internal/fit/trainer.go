// Package fit makes models from labelled pages or snippets. It is the only part of training that knows the engine.
//
// Add examples to [Pages] or [Snippets], seal them, and ask for a [Trainer] for each choice of settings.
package fit

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
)

// Trainer makes models of one set of examples with one choice of settings. It is safe for concurrent use.
type Trainer struct {
	data   *dataset
	recipe recipe
}

func (d *dataset) trainer(r *recipe) (Trainer, error) {
	if err := d.checkSize(judgeable(d.examples)); err != nil {
		return Trainer{}, err
	}
	return Trainer{d, *r}, nil
}

// Uncalibrated returns a Trainer that skips the tuning on held-out sites, for when only the sign of each output is wanted.
func (t Trainer) Uncalibrated() Trainer {
	t.recipe.uncalibrated = true
	return t
}

// Train makes a model of all the examples.
func (t Trainer) Train() (*model.Model, error) { return t.data.train(t.data.examples, &t.recipe) }

// TrainOn makes a model of some examples, given by the order in which they were added, and learns from no others.
func (t Trainer) TrainOn(examples []int) (*model.Model, error) {
	return t.data.train(pick(t.data.examples, examples), &t.recipe)
}

func (d *dataset) train(examples []*example, r *recipe) (*model.Model, error) {
	spec, err := d.fit(examples, r)
	if err != nil {
		return nil, err
	}
	spec.Digest, spec.ListStems, spec.Stems = digest(examples), d.listStems, d.commonStems(spec)
	return model.New(spec)
}

// fit fits an SVM for each class, and merges their features.
func (d *dataset) fit(examples []*example, r *recipe) (model.Spec, error) {
	examples = judgeable(examples)
	if err := d.checkSize(examples); err != nil {
		return model.Spec{}, err
	}
	// Examples of one site lie together, so that counting sites needs no set.
	slices.SortStableFunc(examples, func(a, b *example) int { return a.site - b.site })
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
	c.Share = float64(len(filter(examples, func(e *example) bool { return e.truth == s.class }))) / float64(len(examples))
	for _, x := range []*float64{&c.Intercept, &c.Threshold, &c.Slope, &c.Offset, &c.Share} {
		*x = math.Round(*x*1e8) / 1e8 // more digits would only be noise in a diff
	}
	return fitted[0], nil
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
