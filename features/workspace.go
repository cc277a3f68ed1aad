package features

import (
	"sync"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
)

// workspace reads one page at a time. Its dictionary spares later pages the stemmer, and changes no result.
type workspace struct {
	dictionary *terms.Dictionary
	counter    *counts.PageCounter
}

// maxKept is the most words and terms of a workspace that is used again, which holds it to some tens of megabytes.
const maxKept = 200_000

var (
	workspaces   sync.Pool
	builtInLists = sync.OnceValues(text.PageLists)
)

func borrow() (*workspace, error) {
	if w, ok := workspaces.Get().(*workspace); ok {
		return w, nil
	}
	lists, err := builtInLists()
	if err != nil {
		return nil, err
	}
	dictionary, err := counts.PageSchema.NewDictionary(lists, nil)
	if err != nil {
		return nil, err
	}
	return &workspace{dictionary, counts.NewPageCounter(dictionary)}, nil
}

func (w *workspace) release() {
	if w.size() <= maxKept {
		workspaces.Put(w)
	}
}

func (w *workspace) size() int { return w.dictionary.Words() + w.dictionary.Index().Terms }

func (w *workspace) name(found linear.Counts) Set {
	size := 0
	for _, inZone := range found {
		size += len(inZone)
	}
	set := make(Set, size)
	for zone, zoneName := range counts.PageSchema.Zones {
		for c := range counts.PageSchema.Features(linear.Zone(zone), found[zone]) {
			set[zoneName+":"+w.dictionary.Name(c.ID)] = int(c.N)
		}
	}
	return set
}
