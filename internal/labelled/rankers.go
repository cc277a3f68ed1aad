package labelled

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/pageclass/pageclass/internal/facts"
	"github.com/pageclass/pageclass/internal/facts/factfit"
	"github.com/pageclass/pageclass/internal/fit"
	"github.com/pageclass/pageclass/model"
)

// Train makes a model of all the pages.
func (data *Pages) Train(t fit.Trainer) (*model.Model, error) {
	inputs := make([]int, len(data.Cases))
	for i := range inputs {
		inputs[i] = i
	}
	return data.trainOn(t, inputs)
}

// trainOn makes a model of some of the cases. It has rankers if any of those has facts.
func (data *Pages) trainOn(t fit.Trainer, inputs []int) (*model.Model, error) {
	m, err := t.TrainOn(inputs)
	if err != nil {
		return nil, err
	}
	spec, digest := m.Spec(), sha256.New()
	fmt.Fprintln(digest, spec.Digest)
	var examples []facts.Example
	for place, input := range inputs {
		if example, ok := data.withFacts[input]; ok {
			examples = append(examples, example)
			fmt.Fprintf(digest, "%d %q\n", place, example.Truth)
		}
	}
	if len(examples) == 0 {
		return m, nil
	}
	spec.Rankers, spec.Digest = factfit.Train(examples), hex.EncodeToString(digest.Sum(nil))
	return model.New(spec)
}
