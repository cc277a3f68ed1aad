package correct

import (
	"slices"

	"github.com/pageclass/pageclass/internal/svm"
	"github.com/pageclass/pageclass/model"
)

const (
	// unlikeMargin is a new kind's margin for a page that has none of its features. It is low enough to lose to any kind that fits.
	unlikeMargin = -2.0
	// typicalMargin is its margin for a page that is as like the given ones as they are like each other.
	typicalMargin = 0.7
	// leastLikeness keeps pages with little in common from making a kind that takes every page.
	leastLikeness = 0.4
	// contrast is how many times as often as pages at large the given ones must have a feature for it to count.
	contrast = 2.0
)

// addKind adds a head for the kind of some pages. With no pages to tell them from, it measures
// likeness to their centroid, in the features that they have more often than the training pages did.
func (d *draft) addKind(pages []*page) {
	head := len(d.Heads)
	for i, h := range d.Heads {
		if h.Blend != nil {
			blend := *h.Blend
			blend.Kinds = append(slices.Clip(blend.Kinds), 0)
			d.Heads[i].Blend = &blend
		}
	}
	d.Heads = append(d.Heads, model.Head{Name: pages[0].kind, KindOf: pages[0].label.String(), Intercept: unlikeMargin})
	for i, f := range d.Features {
		d.Features[i].Weights = append(d.Features[i].Weights, model.Weight{Scale: f.Weights[head-1].Scale})
	}

	all, vectors := centroid{features: map[int32]presence{}}, make([][]svm.Element, len(pages))
	for i, p := range pages {
		vectors[i] = d.vector(p, head)
		all.add(vectors[i])
	}
	var own, heldOut float64
	for _, vector := range vectors {
		for _, x := range vector {
			seen, frequency := all.features[x.Index], d.frequency(x.Index, head)
			own += float64(x.Value) * seen.weight(all.pages, frequency)
			heldOut += float64(x.Value) * presence{seen.pages - 1, seen.sum - float64(x.Value)}.weight(all.pages-1, frequency)
		}
	}
	typical := max(heldOut, leastLikeness*own) / all.pages
	for i, seen := range all.features {
		if weight := seen.weight(all.pages, d.frequency(i, head)); weight > 0 {
			d.Features[i].Weights[head].Value = weight * (typicalMargin - unlikeMargin) / typical
		}
	}
}

type centroid struct {
	pages    float64
	features map[int32]presence
}

func (c *centroid) add(vector []svm.Element) {
	c.pages++
	for _, x := range vector {
		seen := c.features[x.Index]
		c.features[x.Index] = presence{seen.pages + 1, seen.sum + float64(x.Value)}
	}
}

// presence is how many pages have a feature, and the sum of its values in them.
type presence struct{ pages, sum float64 }

// weight is the feature's mean value in some pages, less the more that its frequency in all pages explains it.
func (p presence) weight(pages, frequency float64) float64 {
	if p.pages == 0 {
		return 0
	}
	share := p.pages / pages
	return p.sum / pages * max(0, share-contrast*frequency)
}
