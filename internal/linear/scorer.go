// Package linear applies a model to counted terms. Training, evaluation,
// explanation and serving all get their vectors and decisions here.
package linear

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
)

// Margins has a margin for each class of a model.
type Margins [model.MaxClasses]float64

// Scorer is a model laid out for look-up by key. It is safe for concurrent use.
type Scorer struct {
	zones    terms.ZoneSet
	spec     model.Spec
	terms    []termRows // by ID
	rows     []row
	features []int32 // for each row, its index in the spec
	// values turn a count into a feature's value, before scaling.
	values [terms.MaxZones]*[256]float64
}

// termRows locates the rows of a term, which follow each other in the order of their zones.
type termRows struct {
	first uint32 // the row before them
	zones uint16 // one bit for each zone that has a row
}

type row [model.MaxClasses]model.Weight

var rawValues, dampedValues = func() (raw, damped [256]float64) {
	for n := 1; n < len(raw); n++ {
		raw[n], damped[n] = float64(n), 1+math.Log(float64(n))
	}
	return raw, damped
}()

// NewScorer looks up the features of spec in d, which takes them in if it is open.
func NewScorer(spec model.Spec, d *terms.Dictionary, zoneNames []string) (*Scorer, error) {
	keys := make([]terms.Key, len(spec.Features))
	var id terms.ID
	for i := range spec.Features {
		f := &spec.Features[i]
		zone := slices.Index(zoneNames, f.Zone)
		if zone < 0 {
			return nil, fmt.Errorf("model has the zone %q, which this release lacks: upgrade pageclass", f.Zone)
		}
		if i == 0 || f.Term != spec.Features[i-1].Term {
			id = d.ID(f.Term)
		}
		keys[i] = terms.KeyOf(terms.Zone(zone), id)
	}

	s := &Scorer{spec: spec, terms: make([]termRows, d.Len()), rows: make([]row, 1+len(keys)), features: make([]int32, 1+len(keys))}
	for _, key := range keys {
		s.terms[key.ID()].zones |= 1 << key.Zone()
		s.zones |= 1 << key.Zone()
	}
	first := 0
	for id := range s.terms {
		s.terms[id].first = uint32(first)
		first += bits.OnesCount16(s.terms[id].zones)
	}
	for i, key := range keys {
		s.rows[s.row(key)], s.features[s.row(key)] = spec.Features[i].Weights, int32(i)
	}
	for zone := range s.values {
		s.values[zone] = &dampedValues
		if zone < len(zoneNames) && slices.Contains(spec.RawZones, zoneNames[zone]) {
			s.values[zone] = &rawValues
		}
	}
	return s, nil
}

// Zones returns those in which the model has features.
func (s *Scorer) Zones() terms.ZoneSet { return s.zones }

// row returns the first row, which is all zero, for a feature that the model lacks.
func (s *Scorer) row(key terms.Key) uint32 {
	t, zone := s.terms[key.ID()], key.Zone()
	zones := uint32(t.zones) << (31 - zone) // this zone on top, the earlier ones below
	return (t.first + uint32(bits.OnesCount32(zones))) & uint32(int32(zones)>>31)
}

// zoneSums are the sums over one zone, for one class.
type zoneSums struct{ squares, weighted float64 }

func (z *zoneSums) add(value float64, w model.Weight) {
	x := value * float64(w.Scale)
	z.squares += x * x
	z.weighted += x * float64(w.Value)
}

func (s *Scorer) sum(counts []terms.Count) (sums [terms.MaxZones][model.MaxClasses]zoneSums) {
	// Rows are fetched a batch ahead of the arithmetic, so that their cache misses overlap.
	var rows [64]row
	for batch := range slices.Chunk(counts, len(rows)) {
		for i, c := range batch {
			rows[i] = s.rows[s.row(c.Key)]
		}
		for i, c := range batch {
			zone := c.Key.Zone()
			value := s.values[zone][c.N]
			sums[zone][0].add(value, rows[i][0]) // unrolled, which the compiler would not do
			sums[zone][1].add(value, rows[i][1])
		}
	}
	return sums
}

// divisor normalises a zone. Only the model's own features count toward its length.
func (s *Scorer) divisor(zone int, sums zoneSums) float64 {
	if s.values[zone] == &rawValues || sums.squares == 0 {
		return model.ScaleUnit
	}
	return math.Sqrt(sums.squares)
}

// Margins returns the margin of each class.
func (s *Scorer) Margins(counts []terms.Count) (margins Margins) {
	sums := s.sum(counts)
	for class, c := range s.spec.Classes {
		total := 0.0
		for zone := range sums {
			total += sums[zone][class].weighted / s.divisor(zone, sums[zone][class])
		}
		margins[class] = total/model.ValueUnit + c.Intercept - c.Threshold
	}
	return margins
}

// Vector yields what one class's SVM sees: the index in the spec and the value of each feature present.
func (s *Scorer) Vector(counts []terms.Count, class int) iter.Seq2[int32, float64] {
	return func(yield func(int32, float64) bool) {
		var factors [terms.MaxZones]float64
		for zone, sums := range s.sum(counts) {
			factors[zone] = 1 / s.divisor(zone, sums[class])
		}
		for _, c := range counts {
			r, zone := s.row(c.Key), c.Key.Zone()
			if s.rows[r][class].Scale == 0 {
				continue
			}
			if !yield(s.features[r], s.values[zone][c.N]*float64(s.rows[r][class].Scale)*factors[zone]) {
				return
			}
		}
	}
}

// Explain takes the margin of one class apart.
func (s *Scorer) Explain(counts []terms.Count, class int) model.Explanation {
	c := s.spec.Classes[class]
	e := model.Explanation{Intercept: c.Intercept - c.Threshold, Contributions: make([]model.Contribution, 0, len(counts))}
	var names strings.Builder // one allocation for all
	names.Grow(32 * len(counts))
	for i, value := range s.Vector(counts, class) {
		if f := &s.spec.Features[i]; f.Weights[class].Value != 0 {
			start := names.Len()
			names.WriteString(f.Zone)
			names.WriteByte(':')
			names.WriteString(f.Term)
			e.Contributions = append(e.Contributions, model.Contribution{
				Feature: names.String()[start:],
				Value:   value * float64(f.Weights[class].Value) / model.ValueUnit,
			})
		}
	}
	slices.SortFunc(e.Contributions, func(a, b model.Contribution) int { return cmp.Compare(b.Value, a.Value) })
	return e
}
