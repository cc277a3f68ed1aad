package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// contender makes one pass over the pages. Floors return no labels.
type contender struct {
	name string
	pass func() (elapsed time.Duration, labels []string, err error)
}

// standing is the outcome of all a contender's passes.
type standing struct {
	name   string
	times  []time.Duration
	labels []string
}

// takeTurns interleaves the contenders, so that all meet the same noise.
func takeTurns(contenders []contender, rounds int) ([]standing, error) {
	standings := make([]standing, len(contenders))
	for range rounds {
		for i, c := range contenders {
			elapsed, labels, err := c.pass()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.name, err)
			}
			standings[i] = standing{c.name, append(standings[i].times, elapsed), labels}
		}
	}
	return standings, nil
}

func median[T cmp.Ordered](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
