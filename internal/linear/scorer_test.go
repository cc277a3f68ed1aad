package linear

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
)

const zoneCount, ladderZone = 70, zoneCount - 1

var (
	someTerms = []string{"type:a", "type:b", "type:c", "type:d", "type:e"}
	steps     = []string{"n>=1", "n>=2", "n>=4", "n>=8"}
)

// wideSchema has more zones than two entries of a term hold.
func wideSchema() *Schema {
	s := &Schema{
		Kind: model.Pages, Classes: []result.Label{result.Shop, result.Review}, FirstLadderZone: ladderZone,
		Ladders: func([]string) []Ladder { return []Ladder{{ladderZone, steps}} },
	}
	for zone := range zoneCount {
		s.Zones = append(s.Zones, fmt.Sprint("zone", zone))
	}
	return s
}

// randomModel has a head for each of scaleGroups. Heads of one group scale their features alike.
func randomModel(t *testing.T, random *rand.Rand, s *Schema, scaleGroups []int) *model.Model {
	t.Helper()
	spec := model.Spec{Kind: s.Kind, RawZones: []string{s.Zones[3], s.Zones[40]}}
	for head := range scaleGroups {
		name := fmt.Sprint("head", head)
		if head < len(s.Classes) {
			name = s.Classes[head].String()
		}
		spec.Heads = append(spec.Heads, model.Head{Name: name, Intercept: random.NormFloat64(), Threshold: random.Float64(), Slope: 1, Share: 0.5})
	}
	for zone, name := range s.Zones {
		inZone := someTerms
		if zone == ladderZone {
			inZone = steps
		}
		for _, term := range inZone {
			if random.IntN(3) == 0 {
				continue
			}
			f, scales := model.Feature{Term: term, Zone: name}, random.Perm(4) // one group ignores the feature
			for _, group := range scaleGroups {
				f.Weights = append(f.Weights, model.Weight{Scale: float64(scales[group]) / 2, Value: random.NormFloat64() / 10})
			}
			spec.Features = append(spec.Features, f)
		}
	}
	m, err := model.New(spec)
	require.NoError(t, err)
	return m
}

// randomDocument returns the same counts for a scorer, and by the names of their features.
func randomDocument(random *rand.Rand, c *Compiled) (Counts, map[string]float64) {
	counts, named := make(Counts, zoneCount), map[string]float64{}
	for zone, name := range c.Schema.Zones[:ladderZone] {
		for _, i := range random.Perm(len(someTerms))[:random.IntN(len(someTerms))] {
			n := 1 + random.Uint32N(9)
			counts[zone] = append(counts[zone], terms.Count{ID: c.Lexicon.Find([]byte(someTerms[i])), N: n})
			named[name+":"+someTerms[i]] = float64(n)
		}
	}
	reached := 1 + random.IntN(len(steps))
	counts[ladderZone] = []terms.Count{{ID: terms.FirstReserved + terms.ID(reached-1), N: uint32(reached)}}
	for _, step := range steps[:reached] {
		named[c.Schema.Zones[ladderZone]+":"+step] = 1
	}
	return counts, named
}

// contributions follows what [model.Spec] says that a model means.
func contributions(spec model.Spec, head int, named map[string]float64) map[string]float64 {
	value := func(f model.Feature) float64 {
		n := named[f.Zone+":"+f.Term]
		if n > 0 && !slices.Contains(spec.RawZones, f.Zone) {
			n = 1 + math.Log(n)
		}
		return n * f.Weights[head].Scale
	}
	squares, all := map[string]float64{}, map[string]float64{}
	for _, f := range spec.Features {
		squares[f.Zone] += value(f) * value(f)
	}
	for _, zone := range spec.RawZones {
		squares[zone] = 1
	}
	for _, f := range spec.Features {
		if product := value(f) * f.Weights[head].Value; product != 0 {
			all[f.Zone+":"+f.Term] = product / math.Sqrt(squares[f.Zone])
		}
	}
	return all
}

func TestManyHeadsAndZonesScoreAsTheModelSays(t *testing.T) {
	const tolerance = 1e-5 // the tables are in single precision
	random, schema := rand.New(rand.NewPCG(1, 2)), wideSchema()
	for _, scaleGroups := range [][]int{{0, 1}, {0, 1, 2}, {0, 1, 2, 2, 2, 3, 2}, {0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2}} {
		m := randomModel(t, random, schema, scaleGroups)
		compiled, err := schema.Compile(m)
		require.NoError(t, err)
		tables, err := compiled.Tables()
		require.NoError(t, err)
		opened, err := schema.Open(tables)
		require.NoError(t, err)

		for _, scorer := range slices.Repeat([]*Scorer{compiled.NewScorer(), opened.NewScorer()}, 5) {
			counts, named := randomDocument(random, scorer.Compiled)
			margins := scorer.Margins(counts)
			require.Len(t, margins, len(scaleGroups))
			for head, h := range m.Spec().Heads {
				want, margin := contributions(m.Spec(), head, named), h.Intercept-h.Threshold
				why, got := scorer.Explain(counts, head), map[string]float64{}
				require.InDelta(t, margin, why.Intercept, tolerance)
				for _, c := range why.Contributions {
					got[c.Feature] += c.Value
					margin += want[c.Feature]
				}
				require.InDeltaMapValues(t, want, got, tolerance, "head %d of %v", head, scaleGroups)
				require.InDelta(t, margin, margins[head], tolerance, "head %d of %v", head, scaleGroups)
			}
		}
	}
}
