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
	schema    linear.Schema
	classes   []pageclass.Label // those of the schema
	lists     model.Lists
	dict      *terms.Dictionary
	listStems model.Stems

	examples []*example // in the order in which they were added
	sites    map[string]int
	keys     []terms.Key // the features that may be selected, by slot
}

type example struct {
	truth       pageclass.Label
	site        int
	fingerprint string          // what a model's digest knows it by
	counts      []terms.Count   // nil for an input that cannot be judged
	slots       []int32         // of each count
	copies      [][]terms.Count // the counts of its altered copies
}

func newDataset(schema linear.Schema, lists model.Lists, classes []pageclass.Label) *dataset {
	d := &dataset{
		schema: schema, classes: classes, lists: lists,
		dict:  terms.NewDictionary(lists, schema.ListMarks, "", 0),
		sites: map[string]int{},
	}
	d.listStems = d.dict.Stems(d.dict.IsListed)
	return d
}

// add takes an example. url and content are what the digest knows it by.
func (d *dataset) add(truth pageclass.Label, site, url string, content []byte, counts []terms.Count, copies ...[]terms.Count) {
	if _, ok := d.sites[site]; !ok {
		d.sites[site] = len(d.sites)
	}
	d.examples = append(d.examples, &example{
		truth: truth, site: d.sites[site], counts: counts, copies: copies,
		fingerprint: fmt.Sprintf("%q %q %s %x\n", url, site, truth, content),
	})
}

func digest(examples []*example) string {
	sum := sha256.New()
	for _, e := range examples {
		sum.Write([]byte(e.fingerprint))
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// seal ends the reading. It gives a slot to each feature of at least minExamples examples and forgets the rest.
func (d *dataset) seal(minExamples int32) {
	d.dict.Close()
	slots := make([]int32, d.dict.Len()*terms.MaxZones) // at first the number of examples
	for _, e := range judgeable(d.examples) {
		for _, c := range e.counts {
			slots[c.Key]++
		}
	}
	for key, n := range slots {
		if slots[key] = -1; n >= minExamples {
			slots[key] = int32(len(d.keys))
			d.keys = append(d.keys, terms.Key(key))
		}
	}
	for _, e := range judgeable(d.examples) {
		e.counts = slices.DeleteFunc(e.counts, func(c terms.Count) bool { return slots[c.Key] < 0 })
		for _, c := range e.counts {
			e.slots = append(e.slots, slots[c.Key])
		}
	}
}

func judgeable(examples []*example) []*example {
	return filter(examples, func(e *example) bool { return e.counts != nil })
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
	for _, label := range append(slices.Clone(d.classes), pageclass.Other) {
		n, sites := 0, map[int]bool{}
		for _, e := range examples {
			if e.truth == label {
				n++
				sites[e.site] = true
			}
		}
		if n < minClassExamples || len(sites) < minClassSites {
			return fmt.Errorf("too few %s labelled %s: there are %d from %d sites, and training needs %d from %d",
				d.schema.Kind, label, n, len(sites), minClassExamples, minClassSites)
		}
	}
	return nil
}
