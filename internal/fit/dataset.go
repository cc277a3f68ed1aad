package fit

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// dataset is labelled inputs of one kind, as counts.
type dataset struct {
	schema *linear.Schema
	lists  model.Lists
	dict   *terms.Dictionary

	examples []*example // in the order in which they were added
	sites    map[string]int
	keys     []key     // the features that may be selected, by slot
	slots    slotIndex // until the dataset is sealed
	// listWords are the words that the dictionary had before any example.
	listWords int

	notes notes
}

// key is a term in a zone: one feature.
type key struct {
	zone linear.Zone
	id   terms.ID
}

type example struct {
	truth       pageclass.Label
	kind        string
	site        int
	fingerprint string // what a model's digest knows it by
	// views are its features, and then those of its altered copies. An input that cannot be judged has none.
	views []view
	words wordSet
}

// view is the features of one document, zone by zone, and their counts.
type view struct {
	slots  []int32
	counts []uint8
}

func newDataset(schema *linear.Schema, lists model.Lists) (*dataset, error) {
	dict, err := schema.NewDictionary(lists, nil)
	if err != nil {
		return nil, err
	}
	return &dataset{schema: schema, lists: lists, dict: dict, sites: map[string]int{}, listWords: dict.Words()}, nil
}

// slotIndex chains the slots of each term, of which most have one or two. It is far smaller than a map.
type slotIndex struct {
	newest []int32 // by term
	older  []int32 // by slot
}

const noSlot = -1

func (d *dataset) slot(k key) int32 {
	index := &d.slots
	for int(k.id) >= len(index.newest) {
		index.newest = append(index.newest, noSlot)
	}
	for slot := index.newest[k.id]; slot != noSlot; slot = index.older[slot] {
		if d.keys[slot] == k {
			return slot
		}
	}
	slot := int32(len(d.keys))
	d.keys, index.older = append(d.keys, k), append(index.older, index.newest[k.id])
	index.newest[k.id] = slot
	return slot
}

func (d *dataset) view(counts linear.Counts) (v view) {
	for zone := range counts {
		for c := range d.schema.Features(linear.Zone(zone), counts[zone]) {
			v.slots, v.counts = append(v.slots, d.slot(key{linear.Zone(zone), c.ID})), append(v.counts, uint8(c.N))
		}
	}
	return v.trimmed()
}

// trimmed returns a copy that holds no spare capacity.
func (v view) trimmed() view { return view{slices.Clone(v.slots), slices.Clone(v.counts)} }

// add takes the example that was just read. url and content are what the digest knows it by.
func (d *dataset) add(truth pageclass.Label, kind, site, url string, content []byte, views ...view) {
	if _, ok := d.sites[site]; !ok {
		d.sites[site] = len(d.sites)
	}
	d.examples = append(d.examples, &example{
		truth: truth, kind: kind, site: d.sites[site], views: views, words: packWords(d.dict.TakeWords()),
		fingerprint: fmt.Sprintf("%q %q %s %q %x\n", url, site, truth, kind, content),
	})
}

func digest(examples []*example) string {
	sum := sha256.New()
	for _, e := range examples {
		sum.Write([]byte(e.fingerprint))
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// forgetRare drops the features of fewer than minExamples examples, after the last has been added.
func (d *dataset) forgetRare(minExamples int32) {
	moved := make([]int32, len(d.keys)) // at first the number of examples
	for _, e := range judgeable(d.examples) {
		for _, slot := range e.views[0].slots {
			moved[slot]++
		}
	}
	var keys []key
	for slot, n := range moved {
		if moved[slot] = noSlot; n >= minExamples {
			moved[slot], keys = int32(len(keys)), append(keys, d.keys[slot])
		}
	}
	d.keys, d.slots = keys, slotIndex{}
	for _, e := range d.examples {
		for i, v := range e.views {
			kept := view{v.slots[:0], v.counts[:0]}
			for j, slot := range v.slots {
				if moved[slot] != noSlot {
					kept.slots, kept.counts = append(kept.slots, moved[slot]), append(kept.counts, v.counts[j])
				}
			}
			e.views[i] = kept.trimmed()
		}
	}
}

func judgeable(examples []*example) []*example {
	return filter(examples, func(e *example) bool { return len(e.views) > 0 })
}

func pick(examples []*example, indexes []int) []*example {
	picked := make([]*example, len(indexes))
	for i, index := range indexes {
		picked[i] = examples[index]
	}
	return picked
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// The least that a class needs for its threshold and probabilities to be set on sites held out.
const (
	minClassExamples = 5
	minClassSites    = 3
)

func (d *dataset) checkSize(examples []*example) error {
	for _, label := range append(slices.Clone(d.schema.Classes), pageclass.Other) {
		labelled := filter(examples, func(e *example) bool { return e.truth == label })
		if n, sites := len(labelled), countSites(labelled); n < minClassExamples || sites < minClassSites {
			return fmt.Errorf("too few %s labelled %s: there are %d from %d sites, and training needs %d from %d",
				d.schema.Kind, label, n, sites, minClassExamples, minClassSites)
		}
	}
	return nil
}

func countSites(examples []*example) int {
	sites := map[int]bool{}
	for _, e := range examples {
		sites[e.site] = true
	}
	return len(sites)
}
