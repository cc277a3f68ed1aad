package correct

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
)

// newTermsPerZone is how many terms one page may add to a zone. Each takes a part of the zone's length from the terms that the model knows.
const newTermsPerZone = 20

// siteZones are where a site's own words and class names stand, which its other pages share.
var siteZones = []linear.Zone{counts.Text, counts.Attribute}

// admitTerms lets some heads see terms of the pages that the parent has in no zone, the most used first.
func (d *draft) admitTerms(pages []*page, heads ...int) {
	for _, p := range pages {
		for _, zone := range siteZones {
			unknown := slices.DeleteFunc(slices.Clone(p.counts[zone]), func(c terms.Count) bool { return c.ID < d.knownTerms })
			slices.SortStableFunc(unknown, func(a, b terms.Count) int { return cmp.Compare(b.N, a.N) })
			for _, c := range unknown[:min(len(unknown), newTermsPerZone)] {
				weights := d.feature(key{zone, c.ID}).Weights
				for _, head := range heads {
					weights[head].Scale = d.rarest
				}
			}
		}
	}
}

// feature adds the feature if it is new.
func (d *draft) feature(k key) model.Feature {
	if _, ok := d.indexes[k]; !ok {
		d.indexes[k] = int32(len(d.Features))
		d.Features = append(d.Features, model.Feature{
			Term: d.dictionary.Name(k.id), Zone: counts.PageSchema.Zones[k.zone], Weights: make([]model.Weight, len(d.Heads)),
		})
	}
	return d.Features[d.indexes[k]]
}

// learnWords adds the pages' words whose stems the model uses. A classifier has no stemmer, and must count them as they were counted here.
func (d *draft) learnWords(pages []*page) {
	isUsed := linear.UsedStems(d.dictionary, d.Features)
	words := map[string][]string{}
	maps.Copy(words, d.Words)
	for _, p := range pages {
		for _, id := range p.words {
			spelling, stem := d.dictionary.Word(id)
			if name := d.dictionary.Name(stem); isUsed(stem) && id >= d.listWords && !slices.Contains(words[name], spelling) {
				words[name] = append(slices.Clip(words[name]), spelling)
			}
		}
	}
	d.Words = words
}
