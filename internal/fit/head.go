package fit

import (
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/svm"
	"github.com/pageclass/pageclass/model"
)

// space is the features that a head sees, and how their counts become a vector.
type space struct {
	data   *dataset
	raw    []bool    // by zone
	scales []float32 // by slot; zero for a feature that is left out
}

// vector returns the values of a document's features, each zone of length 1 unless it is raw. Its indexes are slots.
func (s *space) vector(v view, buffer []svm.Element) []svm.Element {
	vector := buffer[:0]
	for i := 0; i < len(v.slots); {
		zone, start, squares := s.data.keys[v.slots[i]].zone, len(vector), 0.0
		values := linear.ValuesOf(s.raw[zone])
		for ; i < len(v.slots) && s.data.keys[v.slots[i]].zone == zone; i++ {
			if x := values[v.counts[i]] * s.scales[v.slots[i]]; x != 0 {
				vector, squares = append(vector, svm.Element{Index: v.slots[i], Value: x}), squares+float64(x)*float64(x)
			}
		}
		divisor := float32(linear.Divisor(s.raw[zone], squares))
		for j := start; j < len(vector); j++ {
			vector[j].Value /= divisor
		}
	}
	return vector
}

// head is a linear function of the vectors of a space.
type head struct {
	model.Head
	space   *space
	weights []float64   // by slot
	lists   model.Lists // that it adds to the model's
}

// output returns the function's value, from which the threshold has not been taken.
func (h *head) output(vector []svm.Element) float64 {
	return (&svm.Machine{Weights: h.weights, Intercept: h.Intercept}).Output(vector)
}

func (h *head) weight(slot int) model.Weight {
	return model.Weight{Scale: float64(h.space.scales[slot]), Value: h.weights[slot]}
}

// features returns those that any of the heads sees.
func (d *dataset) features(heads []*head) (features []model.Feature) {
	for slot, k := range d.keys {
		var weights []model.Weight
		for i, h := range heads {
			if h.space.scales[slot] != 0 {
				if weights == nil {
					weights = make([]model.Weight, len(heads))
				}
				weights[i] = h.weight(slot)
			}
		}
		if weights != nil {
			features = append(features, model.Feature{Term: d.dict.Name(k.id), Zone: d.schema.Zones[k.zone], Weights: weights})
		}
	}
	return features
}
