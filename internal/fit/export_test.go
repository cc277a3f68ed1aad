package fit

import (
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/model"
)

// Margins returns, for each example, what m makes of the counts that training has. It is nil for one without counts.
func (t Trainer) Margins(m *model.Model) ([][]float64, error) {
	scorer, err := linear.NewScorer(m.Spec(), t.data.dict, t.data.schema.Zones)
	if err != nil {
		return nil, err
	}
	all := make([][]float64, len(t.data.examples))
	for i, e := range t.data.examples {
		if e.counts != nil {
			margins := scorer.Margins(e.counts)
			all[i] = margins[:len(t.data.classes)]
		}
	}
	return all, nil
}
