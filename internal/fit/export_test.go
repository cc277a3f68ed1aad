package fit

import (
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/model"
)

// TrainWithMargins also returns the margins of each example as training sees them, and nil for one that it cannot judge.
func (t Trainer) TrainWithMargins() (*model.Model, [][]float64, error) {
	heads, err := t.data.fit(judgeable(t.data.examples), &t.recipe)
	if err != nil {
		return nil, nil, err
	}
	all := make([][]float64, len(t.data.examples))
	for i, e := range t.data.examples {
		if len(e.views) == 0 {
			continue
		}
		var margins []float64
		for _, h := range heads {
			margins = append(margins, h.output(h.space.vector(e.views[0], nil))-h.Threshold)
		}
		for class := range t.recipe.classes {
			all[i] = append(all[i], linear.Blended(outlines(heads), margins, class, nil))
		}
	}
	m, err := t.data.assemble(heads, t.data.examples, &t.recipe)
	return m, all, err
}
