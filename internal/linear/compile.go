package linear

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
)

// Compiled is a model laid out for serving. It is safe for concurrent use.
type Compiled struct {
	Schema *Schema
	ID     string
	// Outline is the model without its features, its words and the entries of its lists.
	Outline model.Spec
	Lexicon terms.Lexicon

	// weights has those of the classes' heads, and then those of each further row of heads that scale their features alike.
	weights   []weights
	zoneSizes []uint32 // the number of features in each zone
}

// HasZone reports whether the model has features in a zone.
func (c *Compiled) HasZone(zone Zone) bool { return c.zoneSizes[zone] > 0 }

// Compile lays a model out. It stems a few words for each of the model's stems, which takes a moment.
func (s *Schema) Compile(m *model.Model) (*Compiled, error) {
	spec := m.Spec()
	if err := s.check(spec); err != nil {
		return nil, fmt.Errorf("model %s %w", m.ID(), err)
	}
	d, err := s.NewDictionary(spec.Lists, commonestFirst(spec.Features))
	if err != nil {
		return nil, err
	}
	c := &Compiled{Schema: s, ID: m.ID(), Outline: outline(spec), zoneSizes: make([]uint32, len(s.Zones))}
	features := make([]placedFeature, len(spec.Features))
	for i, f := range spec.Features {
		features[i] = placedFeature{Zone(slices.Index(s.Zones, f.Zone)), d.ID(f.Term), f.Weights}
		c.zoneSizes[features[i].zone]++
	}
	ladders := s.ladders(spec.Lists)
	for first, end := 0, len(s.Classes); first < len(spec.Heads); first, end = end, end+1 {
		for first > 0 && end < len(spec.Heads) && scaleAlike(spec.Features, first, end) {
			end++
		}
		w := s.newWeights(first, end)
		w.fill(features, ladders, d.Index().Terms)
		c.weights = append(c.weights, w)
	}
	lexicon, err := d.Lexicon(spec.Words)
	if err != nil {
		return nil, err
	}
	c.Lexicon = *lexicon
	return c, nil
}

func (s *Schema) check(spec model.Spec) error {
	if spec.Kind != s.Kind {
		return fmt.Errorf("classifies %q, not %q", spec.Kind, s.Kind)
	}
	named := func(h model.Head, class result.Label) bool { return h.Name == class.String() && h.KindOf == "" }
	if !slices.EqualFunc(spec.Heads[:min(len(spec.Heads), len(s.Classes))], s.Classes, named) {
		return fmt.Errorf("does not have the classes %q", s.Classes)
	}
	for _, f := range spec.Features {
		if !slices.Contains(s.Zones, f.Zone) {
			return fmt.Errorf("has the zone %q, which this release lacks: upgrade pageclass", f.Zone)
		}
	}
	return nil
}

// commonestFirst orders terms by their inverse frequencies, so that what most pages touch lies together in memory.
func commonestFirst(features []model.Feature) []string {
	rarity := map[string]float64{}
	for _, f := range features {
		for _, w := range f.Weights {
			if known, ok := rarity[f.Term]; w.Scale != 0 && (!ok || w.Scale < known) {
				rarity[f.Term] = w.Scale
			}
		}
	}
	return slices.SortedFunc(maps.Keys(rarity), func(a, b string) int {
		if rarity[a] != rarity[b] {
			return cmp.Compare(rarity[a], rarity[b])
		}
		return cmp.Compare(a, b)
	})
}

func outline(spec model.Spec) model.Spec {
	names := model.Lists{}
	for _, name := range spec.Lists.Names() {
		names[name] = nil
	}
	spec.Lists, spec.Features, spec.Words = names, nil, nil
	return spec
}

func scaleAlike(features []model.Feature, head, other int) bool {
	return !slices.ContainsFunc(features, func(f model.Feature) bool { return f.Weights[head].Scale != f.Weights[other].Scale })
}
