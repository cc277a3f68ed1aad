package linear

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/scan"
	"github.com/pageclass/pageclass/internal/terms"
)

// Scorer applies a compiled model to one document at a time.
type Scorer struct {
	*Compiled
	raw    []bool    // by zone
	values []*Values // by zone

	rows     []scan.WeightedRow
	sums     []float64
	divisors []float64 // by zone and head, of the last document
	margins  []float64
}

// NewScorer returns a Scorer for use by one goroutine.
func (c *Compiled) NewScorer() *Scorer {
	zones, heads := len(c.Schema.Zones), len(c.Outline.Heads)
	s := &Scorer{Compiled: c, raw: make([]bool, zones), values: make([]*Values, zones)}
	for zone, name := range c.Schema.Zones {
		s.raw[zone] = slices.Contains(c.Outline.RawZones, name)
		if s.values[zone] = ValuesOf(s.raw[zone]); Zone(zone) >= c.Schema.FirstLadderZone {
			s.values[zone] = &stepValues
		}
	}
	s.sums, s.divisors, s.margins = make([]float64, heads+2*scan.Lanes), make([]float64, zones*heads), make([]float64, heads)
	return s
}

// Margins returns the margin of each head, valid until the next call.
func (s *Scorer) Margins(counts Counts) []float64 {
	for head := range s.margins {
		h := &s.Outline.Heads[head]
		s.margins[head] = h.Intercept - h.Threshold
	}
	for i := range s.weights {
		for zone, inZone := range counts {
			if len(inZone) > 0 {
				s.addZone(&s.weights[i], Zone(zone), inZone)
			}
		}
	}
	return s.margins
}

func (s *Scorer) addZone(w *weights, zone Zone, counts []terms.Count) {
	s.rows = slices.Grow(s.rows[:0], len(counts))[:len(counts)]
	w.findRows(s.rows, zone, counts, s.values[zone])
	sums := s.sums[:w.width]
	clear(sums)
	scan.AddRows(sums, w.scales, w.table, s.rows)

	for i, squares := range sums[:w.scales] {
		sums[i] = Divisor(s.raw[zone], squares)
	}
	divisors := s.divisors[int(zone)*len(s.margins):]
	for n := range w.heads {
		divisors[w.firstHead+n] = sums[w.scaleOf(n)]
		s.margins[w.firstHead+n] += sums[w.scales+n] / sums[w.scaleOf(n)]
	}
}

// Explain takes apart the margin of a class, for the counts last scored. A feature's part includes that through the kinds.
func (s *Scorer) Explain(counts Counts, class int) result.Breakdown {
	size := 0
	for _, inZone := range counts {
		size += len(inZone)
	}
	shares := make([]float64, len(s.margins))
	b := result.Breakdown{Intercept: Blended(s.Outline.Heads, s.margins, class, shares), Contributions: make([]result.Contribution, 0, 2*size)}
	for head, h := range s.Outline.Heads {
		b.Intercept -= shares[head] * (s.margins[head] - h.Intercept + h.Threshold)
	}
	var names strings.Builder // few allocations for all
	names.Grow(48 * size)
	factors := make([]float64, len(shares))
	for i := range counts {
		zone := Zone(i)
		for head, divisor := range s.divisors[i*len(shares):][:len(shares)] {
			factors[head] = shares[head] / divisor
		}
		for j := range counts[zone] {
			below := 0.0 // the steps of a ladder under this one
			for c := range s.Schema.Features(zone, counts[zone][j:j+1]) {
				total := s.weighed(zone, c.ID, factors)
				weight := total - below
				if below = total; weight == 0 {
					continue
				}
				start := names.Len()
				names.WriteString(s.Schema.Zones[zone])
				names.WriteByte(':')
				names.WriteString(s.Lexicon.Name(c.ID))
				b.Contributions = append(b.Contributions,
					result.Contribution{Feature: names.String()[start:], Value: weight * float64(s.values[zone][c.N])})
			}
		}
	}
	b.Contributions = greatestFirst(b.Contributions)
	return b
}

// greatestFirst sorts plain numbers, each the leading bits of a value above its index.
func greatestFirst(parts []result.Contribution) []result.Contribution {
	indexMask := uint64(1)<<bits.Len(uint(len(parts))) - 1
	keys := make([]uint64, len(parts))
	for i, part := range parts {
		x := math.Float64bits(part.Value)
		keys[i] = (x^^uint64(int64(x)>>63)>>1)&^indexMask | uint64(i)
	}
	slices.Sort(keys)
	sorted := make([]result.Contribution, len(parts))
	for i, key := range keys {
		// Values that differ only in their last bits may be out of order.
		for sorted[i] = parts[key&indexMask]; i > 0 && sorted[i].Value > sorted[i-1].Value; i-- {
			sorted[i], sorted[i-1] = sorted[i-1], sorted[i]
		}
	}
	return sorted
}

// weighed sums a feature's weights, each times the factor of its head.
func (s *Scorer) weighed(zone Zone, id terms.ID, factors []float64) (sum float64) {
	for i := range s.weights {
		w := &s.weights[i]
		row := w.row(zone, id)
		if &row[0] == &w.table[0] { // that of zeros, as for most of a page's terms
			continue
		}
		cells := row[w.scales:][:w.heads]
		for n, factor := range factors[w.firstHead:][:len(cells)] {
			sum += float64(cells[n]) * factor
		}
	}
	return sum
}
