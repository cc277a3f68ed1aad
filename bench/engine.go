package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/testpages"
)

// trial is a row of the engine's table: a set of pages, and how they reach the engine.
type trial struct {
	name     string
	set      testpages.Set
	kinds    []string // the only kinds of page to keep, if any
	entrance entrance
	buildTag string
}

func allTrials() (trials []trial) {
	for _, set := range testpages.SpeedSets {
		trials = append(trials, trial{name: set.Name, set: set, entrance: viaBytesReader})
	}
	largest := testpages.Set{Manifest: "train.jsonl"} // the others have too few pages of one kind
	return append(trials,
		trial{name: "plain-reader", set: testpages.Dev, entrance: viaPlainReader},
		trial{name: "tokens", set: testpages.Dev, entrance: viaTokens},
		trial{name: "trees", set: testpages.Dev, entrance: viaTree},
		trial{name: "explain", set: testpages.Dev, entrance: viaExplain},
		trial{name: "extract", set: largest, kinds: []string{"product"}, entrance: viaExtract},
		trial{name: "extract-reviews", set: largest, kinds: []string{"single", "software"}, entrance: viaExtract},
		trial{name: "snippets", set: testpages.Set{Manifest: "snippets-dev.jsonl"}, entrance: viaSnippet},
		trial{name: "purego", set: testpages.Dev, entrance: viaBytesReader, buildTag: "purego"},
	)
}

func trialNames() string {
	var names []string
	for _, t := range allTrials() {
		names = append(names, t.name)
	}
	return strings.Join(names, ",")
}

// chooseTrials returns the trials of a list of names, or all for an empty list.
func chooseTrials(names string) (chosen []trial, err error) {
	all := allTrials()
	for name := range strings.SplitSeq(cmp.Or(names, trialNames()), ",") {
		i := slices.IndexFunc(all, func(t trial) bool { return t.name == name })
		if i < 0 {
			return nil, fmt.Errorf("unknown set %q: choose from %s", name, trialNames())
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

// timeEngine prints the speed of the embedded model on one core, in fresh processes that see each page once.
func timeEngine(s settings) error {
	trials, err := chooseTrials(s.sets)
	if err != nil {
		return err
	}
	fmt.Print("| one core, fresh process | pages | pages/s | MB/s | against the tokenizer | allocations a page | `New` |\n" +
		"|---|--:|--:|--:|--:|--:|--:|\n")
	var profiles []string
	for _, t := range trials {
		pages, program, err := t.prepare(s.corpus)
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		costs := make([]passCost, s.rounds)
		for round := range costs {
			order := passOrder{Entrance: t.entrance, Pages: pages}
			if s.cpuProfile != "" {
				order.Profile = inWork(fmt.Sprintf("pass-%d.prof", len(profiles)))
				profiles = append(profiles, order.Profile)
			}
			if costs[round], err = requestFreshPass(program, order); err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
		}
		t.printRow(pages, costs)
	}
	if s.cpuProfile == "" {
		return nil
	}
	return mergeProfiles(s.cpuProfile, profiles)
}

// prepare selects the trial's pages, and builds this command with the trial's tag.
func (t trial) prepare(c *corpus) (pages []page, program string, err error) {
	if pages, err = c.pages(t.set.Manifest); err != nil {
		return nil, "", err
	}
	if pages, err = t.set.Select(pages); err != nil {
		return nil, "", err
	}
	if t.kinds != nil {
		pages = slices.DeleteFunc(pages, func(p page) bool { return !slices.Contains(t.kinds, p.Kind) })
	}
	program = inWork("bench-" + cmp.Or(t.buildTag, "default"))
	return pages, program, execute("go", "build", "-tags="+t.buildTag, "-o", program, ".")
}

// printRow gives the median of each figure. A ratio is taken within its round, where both sides met the same noise.
func (t trial) printRow(pages []page, costs []passCost) {
	medianOf := func(figure func(passCost) float64) float64 {
		figures := make([]float64, len(costs))
		for i, c := range costs {
			figures[i] = figure(c)
		}
		return median(figures)
	}
	n, seconds := float64(len(pages)), medianOf(func(c passCost) float64 { return c.Ours.CPU.Seconds() })
	var throughput, ratio string
	if t.entrance != viaSnippet {
		throughput = fmt.Sprintf("%.0f", megabytesOf(pages)/seconds)
		ratio = fmt.Sprintf("%.2f", medianOf(func(c passCost) float64 { return c.Tokenizer.CPU.Seconds() / c.Ours.CPU.Seconds() }))
	}
	fmt.Printf("| %s | %.0f | %.0f | %s | %s | %.1f | %.1f ms |\n", t.name, n, n/seconds, throughput, ratio,
		medianOf(func(c passCost) float64 { return float64(c.Ours.Allocations) / n }),
		medianOf(func(c passCost) float64 { return c.New.Seconds() * 1000 }))
}

// mergeProfiles joins the profiles of the passes, since one pass is too short to give many samples.
func mergeProfiles(path string, parts []string) error {
	err := execute("go", append([]string{"tool", "pprof", "-proto", `-ignore=^main\.(tokenize|allocationsSoFar)$`, "-output", path}, parts...)...)
	for _, part := range parts {
		err = cmp.Or(err, os.Remove(part))
	}
	return err
}
