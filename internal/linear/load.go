package linear

import (
	"fmt"
	"slices"

	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
)

// Schema is what a classifier requires of its models.
type Schema struct {
	Kind      model.Kind
	Classes   []string
	Zones     []string
	ListMarks map[string]terms.Marks
}

// Load prepares a model for serving, with a closed dictionary of its terms.
func (s Schema) Load(m *model.Model) (*Scorer, *terms.Dictionary, error) {
	spec := m.Spec()
	if spec.Kind != s.Kind {
		return nil, nil, fmt.Errorf("model %s classifies %q, not %q", m.ID(), spec.Kind, s.Kind)
	}
	if !slices.EqualFunc(spec.Classes, s.Classes, func(c model.Class, name string) bool { return c.Name == name }) {
		return nil, nil, fmt.Errorf("model %s does not have the classes %q", m.ID(), s.Classes)
	}
	d := terms.NewDictionary(spec.Lists, s.ListMarks, spec.ListStems, 2*len(spec.Features)/3)
	scorer, err := NewScorer(spec, d, s.Zones)
	d.Close()
	// The first pages are read just as well without these, so they need not wait.
	go func() {
		d.LearnRoots()
		d.LearnStems(spec.ListStems, spec.Stems)
	}()
	return scorer, d, err
}
