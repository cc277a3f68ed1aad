// Package folds splits labelled examples so that no site is on both sides, for tuning and for cross-validation.
package folds

import (
	"math/rand/v2"
	"slices"

	"github.com/pageclass/pageclass/pageclass"
)

// Member is what decides the fold of an example.
type Member struct {
	Site  string
	Truth pageclass.Label
}

// Fold is one part of a cross-validation, as indexes of examples.
type Fold struct{ Train, Test []int }

// BySite deals whole sites into at most k folds, each to the fold that has least of the site's rarest label.
func BySite(members []Member, k int, seed uint64) []Fold {
	var sites []string
	totals, labelsOf := map[pageclass.Label]int{}, map[string][]pageclass.Label{}
	for _, m := range members {
		if labelsOf[m.Site] == nil {
			sites = append(sites, m.Site)
		}
		totals[m.Truth]++
		labelsOf[m.Site] = append(labelsOf[m.Site], m.Truth)
	}
	rand.New(rand.NewPCG(seed, 1)).Shuffle(len(sites), func(i, j int) { sites[i], sites[j] = sites[j], sites[i] })

	k = min(k, len(sites))
	foldOf, loads := map[string]int{}, map[pageclass.Label][]int{}
	for label := range totals {
		loads[label] = make([]int, k)
	}
	for _, site := range sites {
		rarest := slices.MinFunc(labelsOf[site], func(a, b pageclass.Label) int { return totals[a] - totals[b] })
		foldOf[site] = slices.Index(loads[rarest], slices.Min(loads[rarest]))
		for _, label := range labelsOf[site] {
			loads[label][foldOf[site]]++
		}
	}

	folds := make([]Fold, k)
	for f := range folds {
		for i, m := range members {
			if foldOf[m.Site] == f {
				folds[f].Test = append(folds[f].Test, i)
			} else {
				folds[f].Train = append(folds[f].Train, i)
			}
		}
	}
	return slices.DeleteFunc(folds, func(f Fold) bool { return len(f.Test) == 0 })
}
