// Package fit makes models from labelled pages or snippets. It is the only part of training that knows the engine.
//
// Add examples to [Pages] or [Snippets], seal them, and ask for a [Trainer] for each choice of settings.
package fit

import (
	"maps"
	"slices"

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
	heads, err := d.fit(judgeable(examples), r)
	if err != nil {
		return nil, err
	}
	return d.assemble(heads, examples, r)
}

// fit fits a head for each class, and then for each kind.
func (d *dataset) fit(examples []*example, r *recipe) ([]*head, error) {
	if err := d.checkSize(examples); err != nil {
		return nil, err
	}
	// Examples of one site lie together, so that counting sites needs no set.
	slices.SortStableFunc(examples, func(a, b *example) int { return a.site - b.site })
	var heads []*head
	classes := make([]tuned, len(r.classes))
	for i := range classes {
		var err error
		if classes[i], err = d.tune(examples, r, &r.classes[i]); err != nil {
			return nil, err
		}
		classes[i].calibrate(examples, &r.classes[i])
		heads = append(heads, classes[i].head)
	}
	if r.kinds == nil {
		return heads, nil
	}
	kinds := d.kindsOf(examples)
	if len(kinds) == 0 {
		return heads, nil
	}
	outputs, kindHeads := heldOut(examples, r.seed, func(training []*example) []*head { return d.fitKinds(training, kinds, r) })
	for _, class := range classes {
		class.blend(examples, outlines(kindHeads), outputs)
	}
	return append(heads, kindHeads...), nil
}

func outlines(heads []*head) (outlines []model.Head) {
	for _, h := range heads {
		outlines = append(outlines, h.Head)
	}
	return outlines
}

func (d *dataset) assemble(heads []*head, examples []*example, r *recipe) (*model.Model, error) {
	spec := model.Spec{
		Kind: d.schema.Kind, Digest: digest(examples), Examples: len(judgeable(examples)),
		Heads: outlines(heads), RawZones: r.rawZones, Lists: maps.Clone(d.lists), Features: d.features(heads),
	}
	for _, h := range heads {
		maps.Copy(spec.Lists, h.lists)
	}
	spec.Words = d.wordsOf(spec.Features, examples)
	return model.New(spec)
}

// wordsOf returns the words of the examples, beyond those of the lists, whose stems the features or the lists use.
// Those of other examples stay out, so that cross-validation meets unknown words as serving does.
func (d *dataset) wordsOf(features []model.Feature, examples []*example) map[string][]string {
	isUsed := linear.UsedStems(d.dict, features)
	met := make([]bool, d.dict.Words())
	for _, e := range examples {
		for id := range e.words.all {
			met[id] = true
		}
	}
	words := map[string][]string{}
	for id := d.listWords; id < len(met); id++ {
		spelling, stem := d.dict.Word(terms.WordID(id))
		if name := d.dict.Name(stem); met[id] && isUsed(stem) {
			words[name] = append(words[name], spelling)
		}
	}
	return words
}
