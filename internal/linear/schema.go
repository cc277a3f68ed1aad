// Package linear compiles a model for serving and applies it to counted terms. Training, evaluation,
// explanation and serving all get their feature values and their decisions here.
package linear

import (
	"iter"
	"math"

	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
)

// Schema is what a classifier requires of its models.
type Schema struct {
	Kind model.Kind
	// Classes name the first heads. Where several match, the first gives the label.
	Classes []result.Label
	Zones   []string
	// The zones from FirstLadderZone on hold ladders, and no other terms.
	FirstLadderZone Zone
	// Ladders returns those of a model with the named lists. Their steps are the reserved terms, in order.
	Ladders func(listNames []string) []Ladder
}

// Zone is the part of a document that a term was found in, as an index into a schema's zones.
type Zone int

// Ladder turns a number into features: its steps are the terms "name>=1", "name>=2",
// "name>=4" and so on, so that a linear model can give the number any shape of effect.
type Ladder struct {
	Zone  Zone
	Steps []string
}

// Counts are the terms of a document, by zone. A count in a zone of ladders is
// the highest step reached and the number of steps, and stands for each of those once.
type Counts [][]terms.Count

// Features yields the features that the counts of a zone stand for.
func (s *Schema) Features(zone Zone, counts []terms.Count) iter.Seq[terms.Count] {
	return func(yield func(terms.Count) bool) {
		for _, c := range counts {
			first, n := c.ID, min(c.N, MaxCount)
			if zone >= s.FirstLadderZone {
				first, n = c.ID+1-terms.ID(c.N), 1
			}
			for id := first; id <= c.ID; id++ {
				if !yield(terms.Count{ID: id, N: n}) {
					return
				}
			}
		}
	}
}

// MaxCount is where a count stops.
const MaxCount = math.MaxUint8

// Values turn a count into a feature's value, before scaling.
type Values [MaxCount + 1]float32

var rawValues, dampedValues, stepValues = func() (raw, damped, step Values) {
	for n := 1; n <= MaxCount; n++ {
		raw[n], damped[n], step[n] = float32(n), float32(1+math.Log(float64(n))), 1
	}
	return raw, damped, step
}()

// ValuesOf returns the values in a raw zone, or in any other.
func ValuesOf(raw bool) *Values {
	if raw {
		return &rawValues
	}
	return &dampedValues
}

// Divisor normalises a zone, given the sum of the squares of its scaled values. Only a head's own features count.
func Divisor(raw bool, squares float64) float64 {
	if raw || squares == 0 {
		return 1
	}
	return math.Sqrt(squares)
}

// NewDictionary returns a dictionary for documents of the schema. The likely terms get low IDs.
func (s *Schema) NewDictionary(lists model.Lists, likely []string) (*terms.Dictionary, error) {
	var steps []string
	for _, ladder := range s.ladders(lists) {
		steps = append(steps, ladder.Steps...)
	}
	return terms.NewDictionary(lists, steps, likely)
}

func (s *Schema) ladders(lists model.Lists) []Ladder {
	if s.Ladders == nil {
		return nil
	}
	return s.Ladders(lists.Names())
}
