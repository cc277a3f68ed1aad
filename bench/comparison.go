package main

import (
	"fmt"
	"os"

	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/train"
)

// compareWithPeers prints speed and accuracy on the dev pages, HTML bytes in and label out, one core each.
func compareWithPeers(s settings, heldOut *model.Model) error {
	dev, err := s.corpus.pages(scoringManifests...)
	if err != nil {
		return err
	}
	if !s.reuse {
		if err := os.RemoveAll(inTrained("")); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(inTrained(""), 0o750); err != nil {
		return err
	}
	obvious, err := openObviousWay(inTrained("obvious.gob"), s.corpus)
	if err != nil {
		return err
	}
	contenders := []contender[string]{
		floor[string]("bare tokenizer loop", dev, tokenize),
		floor[string]("bytes.IndexByte scan", dev, findTags),
		inProcess("pageclass", dev, func() (judge[string], error) { return newPageclass(heldOut) }),
		inProcess("goquery, Snowball, map", dev, func() (judge[string], error) { return obvious.label, nil }),
	}
	if s.foreignPeers {
		contenders = append(contenders, startPeers(s.corpus)...)
	}
	standings, err := takeTurnsOnOneCore(contenders, s.rounds)
	if err != nil {
		return err
	}
	points := printStandings(standings, dev)
	if s.chart == "" {
		return nil
	}
	return os.WriteFile(s.chart, drawChart(points), 0o600)
}

func printStandings(standings []standing[string], pages []page) (points []point) {
	megabytes := megabytesOf(pages)
	fmt.Print("| | pages/s | MB/s | against the tokenizer | shop F1 | review F1 | false alarms | errors |\n|---|--:|--:|--:|--:|--:|--:|--:|\n")
	for _, s := range standings {
		seconds, accuracy := median(s.times).Seconds(), "| | | | |"
		if s.answers != nil {
			report := score(pages, s.answers)
			shop, review := report.Tally(pageclass.Shop), report.Tally(pageclass.Review)
			wrong := report.Count(func(c train.Case) bool { return c.Label != c.Truth })
			accuracy = fmt.Sprintf("| %.3f | %.3f | %.1f%% | %d |", shop.F1(), review.F1(), 100*report.FalseAlarmRate(), wrong)
			points = append(points, point{s.name, float64(len(pages)) / seconds, shop.F1()})
		}
		fmt.Printf("| %s | %.0f | %.0f | %.2f %s\n", s.name, float64(len(pages))/seconds, megabytes/seconds,
			median(standings[0].times).Seconds()/seconds, accuracy)
	}
	return points
}

func score(pages []page, labels []string) *train.Report {
	report := &train.Report{Classes: []pageclass.Label{pageclass.Shop, pageclass.Review}, Cases: make([]train.Case, len(pages))}
	for i, p := range pages {
		// A label that cannot be read stays Unknown, which is wrong for every page.
		_ = report.Cases[i].Truth.UnmarshalText([]byte(p.Label))
		_ = report.Cases[i].Label.UnmarshalText([]byte(labels[i]))
	}
	return report
}
