package train

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// dataset is labelled inputs of one kind, as counts.
type dataset struct {
	schema      linear.Schema
	classes     []pageclass.Label // those of the schema
	alterations []string          // what was done to make the copies of each example
	lists       model.Lists
	dict        *terms.Dictionary
	listStems   model.Stems
	digest      hash.Hash

	examples []*example
	failures []error
	sites    map[string]int
	part     int         // which input is being read
	keys     []terms.Key // the features that may be selected, by slot
}

type example struct {
	Case
	site, part int
	counts     []terms.Count   // nil for an input that cannot be judged
	slots      []int32         // of each count
	copies     [][]terms.Count // the counts after each of the dataset's alterations
}

func newDataset(schema linear.Schema, lists model.Lists, classes ...pageclass.Label) *dataset {
	d := &dataset{
		schema: schema, classes: classes, lists: lists,
		dict:   terms.NewDictionary(lists, schema.ListMarks, "", 0),
		digest: sha256.New(),
		sites:  map[string]int{},
	}
	d.listStems = d.dict.Stems(d.dict.IsListed)
	return d
}

// newCase reads the notes of a row, whose label must be Other or one of classes.
func newCase(id, url string, notes crawl.Notes, classes []pageclass.Label) (Case, error) {
	c := Case{ID: id, URL: url, Site: siteOf(id, url, notes), Kind: notes.Kind, Lang: text.LanguageOf(notes.Lang).String()}
	err := c.Truth.UnmarshalText([]byte(notes.Label))
	if err == nil && (c.Truth == pageclass.Other || slices.Contains(classes, c.Truth)) {
		return c, nil
	}
	wanted := append(slices.Clone(classes), pageclass.Other)
	if notes.Label == "" {
		return c, fmt.Errorf(`%s has no label: give JSON Lines rows whose "label" is one of %v`, id, wanted)
	}
	return c, fmt.Errorf("%s has the label %q, which is not one of %v", id, notes.Label, wanted)
}

// siteOf falls back on the registered domain. An input with no URL either is a site of its own.
func siteOf(id, url string, notes crawl.Notes) string {
	if notes.Site != "" {
		return notes.Site
	}
	host := strings.TrimSuffix(string(text.ParseURL([]byte(url)).AppendHost(nil)), ".")
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return domain
	}
	return cmp.Or(host, id)
}

// add takes an example. content is what the digest knows it by.
func (d *dataset) add(c Case, content []byte, counts []terms.Count, copies ...[]terms.Count) {
	if _, ok := d.sites[c.Site]; !ok {
		d.sites[c.Site] = len(d.sites)
	}
	fmt.Fprintf(d.digest, "%q %q %s %x\n", c.URL, c.Site, c.Truth, content)
	d.examples = append(d.examples, &example{Case: c, site: d.sites[c.Site], part: d.part, counts: counts, copies: copies})
}

func (d *dataset) digestText() string { return hex.EncodeToString(d.digest.Sum(nil)) }

// seal ends the reading. It gives a slot to each feature of at least minExamples examples and forgets the rest.
func (d *dataset) seal(minExamples int32) {
	d.dict.Close()
	// Examples of one site lie together, so that counting sites needs no set.
	slices.SortStableFunc(d.examples, func(a, b *example) int { return a.site - b.site })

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
			if e.Truth == label {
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

// fold is one part of a cross-validation.
type fold struct{ train, test []*example }

// splitByPart trains on the first input and tests on the rest.
func splitByPart(examples []*example) fold {
	return fold{
		train: filter(examples, func(e *example) bool { return e.part == 0 }),
		test:  filter(examples, func(e *example) bool { return e.part > 0 }),
	}
}

// splitBySite deals whole sites into k folds, each to the fold that has least of the site's rarest label.
func splitBySite(examples []*example, k int, seed uint64) []fold {
	totals, bySite := map[pageclass.Label]int{}, map[int][]*example{}
	for _, e := range examples {
		totals[e.Truth]++
		bySite[e.site] = append(bySite[e.site], e)
	}
	sites := slices.Sorted(maps.Keys(bySite))
	rand.New(rand.NewPCG(seed, 1)).Shuffle(len(sites), func(i, j int) { sites[i], sites[j] = sites[j], sites[i] })

	foldOf, loads := map[int]int{}, map[pageclass.Label][]int{}
	for label := range totals {
		loads[label] = make([]int, k)
	}
	for _, site := range sites {
		rarest := slices.MinFunc(bySite[site], func(a, b *example) int { return totals[a.Truth] - totals[b.Truth] })
		load := loads[rarest.Truth]
		foldOf[site] = slices.Index(load, slices.Min(load))
		for _, e := range bySite[site] {
			loads[e.Truth][foldOf[site]]++
		}
	}

	folds := make([]fold, k)
	for i := range folds {
		folds[i].train = filter(examples, func(e *example) bool { return foldOf[e.site] != i })
		folds[i].test = filter(examples, func(e *example) bool { return foldOf[e.site] == i })
	}
	return filter(folds, func(f fold) bool { return len(f.test) > 0 })
}
