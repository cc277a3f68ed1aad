package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/pageclass"
)

// tally counts what became of each input.
type tally struct {
	listsLabels bool

	inputs, failed int
	labels         [pageclass.Review + 1]int
	skipped        map[string]int
}

func (t *tally) add(row crawl.Row) {
	t.inputs++
	switch {
	case row.Skipped != "":
		if t.skipped == nil {
			t.skipped = map[string]int{}
		}
		t.skipped[row.Skipped]++
	case row.Error != "":
		t.failed++
	default:
		t.labels[row.Label]++
	}
}

// close ends a run whose writing returned err. Unless the output failed or the flags were refused, it prints the count.
func (t *tally) close(s streams, err error) error {
	if err := cmp.Or(s.refusal.err(), err); err != nil && !errors.Is(err, errInterrupted) {
		return err
	}
	fmt.Fprintln(s.err, t.String())
	return cmp.Or(err, t.err())
}

func (t *tally) err() error {
	if t.failed > 0 {
		return errInputFailed
	}
	return nil
}

func (t *tally) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%d read: ", t.inputs)
	if t.listsLabels {
		for _, label := range []pageclass.Label{pageclass.Shop, pageclass.Review, pageclass.Other, pageclass.Unknown} {
			fmt.Fprintf(&b, "%d %s, ", t.labels[label], label)
		}
	}
	skipped, reasons := 0, []string{}
	for _, reason := range slices.Sorted(maps.Keys(t.skipped)) {
		skipped += t.skipped[reason]
		reasons = append(reasons, fmt.Sprint(t.skipped[reason], " ", reason))
	}
	fmt.Fprintf(&b, "%d failed, %d skipped", t.failed, skipped)
	if skipped > 0 {
		fmt.Fprintf(&b, " (%s)", strings.Join(reasons, ", "))
	}
	return b.String()
}
