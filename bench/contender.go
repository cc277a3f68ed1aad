package main

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/pageclass/pageclass/pageclass"
)

// answer is what a contender says of a page: its label, or its product.
type answer interface{ string | pageclass.Product }

// contender makes one pass over the pages. Floors return no answers.
type contender[Answer answer] struct {
	name string
	pass func() (elapsed time.Duration, answers []Answer, err error)
}

// standing is the outcome of all a contender's passes.
type standing[Answer answer] struct {
	name    string
	times   []time.Duration
	answers []Answer
}

// takeTurns interleaves the contenders, so that all meet the same noise.
func takeTurns[Answer answer](contenders []contender[Answer], rounds int) ([]standing[Answer], error) {
	standings := make([]standing[Answer], len(contenders))
	for range rounds {
		for i, c := range contenders {
			elapsed, answers, err := c.pass()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.name, err)
			}
			standings[i] = standing[Answer]{c.name, append(standings[i].times, elapsed), answers}
		}
	}
	return standings, nil
}

func takeTurnsOnOneCore[Answer answer](contenders []contender[Answer], rounds int) ([]standing[Answer], error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	return takeTurns(contenders, rounds)
}

func median[T cmp.Ordered](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
