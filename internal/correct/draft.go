package correct

import (
	"math"
	"slices"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/svm"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
)

// draft is a model that is being changed. It shares nothing that it changes with its parent.
type draft struct {
	model.Spec
	dictionary *terms.Dictionary
	indexes    map[key]int32 // into Features
	// knownTerms is one more than the highest ID of the parent's terms.
	knownTerms terms.ID
	// listWords are the words that the dictionary had before any page.
	listWords terms.WordID
	// rarest is the highest of the parent's scales.
	rarest float64
}

// key is a term in a zone: one feature.
type key struct {
	zone linear.Zone
	id   terms.ID
}

func newDraft(parent *model.Model) (*draft, error) {
	d := &draft{Spec: parent.Spec(), indexes: map[key]int32{}, rarest: 1}
	var err error
	if d.dictionary, err = counts.PageSchema.NewDictionary(d.Lists, nil); err != nil {
		return nil, err
	}
	d.Parent, d.Heads, d.Features = parent.ID(), slices.Clone(d.Heads), slices.Clone(d.Features)
	for i, f := range d.Features {
		d.Features[i].Weights = slices.Clone(f.Weights)
		d.indexes[key{linear.Zone(slices.Index(counts.PageSchema.Zones, f.Zone)), d.dictionary.ID(f.Term)}] = int32(i)
		for _, w := range f.Weights {
			d.rarest = max(d.rarest, w.Scale)
		}
	}
	d.knownTerms, d.listWords = terms.ID(d.dictionary.Index().Terms), terms.WordID(d.dictionary.Words())
	return d, nil
}

// vector returns a page as a head sees it. Its indexes are those of the features.
func (d *draft) vector(p *page, head int) (vector []svm.Element) {
	for zone, inZone := range p.counts {
		raw := slices.Contains(d.RawZones, counts.PageSchema.Zones[zone])
		start, squares := len(vector), 0.0
		for _, c := range inZone {
			if i, ok := d.indexes[key{linear.Zone(zone), c.ID}]; ok && d.Features[i].Weights[head].Scale != 0 {
				x := float64(linear.ValuesOf(raw)[c.N]) * d.Features[i].Weights[head].Scale
				vector, squares = append(vector, svm.Element{Index: i, Value: float32(x)}), squares+x*x
			}
		}
		for i := start; i < len(vector); i++ {
			vector[i].Value /= float32(linear.Divisor(raw, squares))
		}
	}
	return vector
}

func (d *draft) margin(p *page, head int) float64 {
	sum := d.Heads[head].Intercept - d.Heads[head].Threshold
	for _, x := range d.vector(p, head) {
		sum += d.Features[x.Index].Weights[head].Value * float64(x.Value)
	}
	return sum
}

func (d *draft) margins(p *page) []float64 {
	margins := make([]float64, len(d.Heads))
	for head := range margins {
		margins[head] = d.margin(p, head)
	}
	return margins
}

// frequency returns the share of the training pages that had a feature, from its scale in a head.
func (d *draft) frequency(feature int32, head int) float64 {
	return math.Exp(1 - d.Features[feature].Weights[head].Scale)
}
