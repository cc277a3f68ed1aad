// Command bench compares pageclass with its peers on the corpus, HTML bytes in and
// label out, one core each, and times the command line. Run it from this folder:
//
//	go run . [-corpus DIR] [-rounds N] [-chart FILE]
//
// It installs the peers under .work, and prints Markdown tables.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/train"
)

const workFolder = ".work"

type page struct {
	crawl.Page
	html []byte
}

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

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func main() {
	log.SetFlags(0)
	corpus := flag.String("corpus", filepath.Join("..", "..", "shared", "corpus"), "the folder with train.jsonl and dev.jsonl")
	rounds := flag.Int("rounds", 5, "passes of each contender")
	chart := flag.String("chart", "", "write accuracy against speed to this SVG file")
	peers := flag.Bool("peers", true, "install and run the peers in Python and Rust")
	flag.Parse()
	if err := run(*corpus, max(*rounds, 1), *chart, *peers); err != nil {
		log.Fatal(err)
	}
}

func run(corpus string, rounds int, chart string, withPeers bool) error {
	if err := os.MkdirAll(workFolder, 0o750); err != nil {
		return err
	}
	pages, err := load(filepath.Join(corpus, "dev.jsonl"))
	if err != nil {
		return err
	}
	training, err := train.ReadPages(crawl.Reader{}.Files(filepath.Join(corpus, "train.jsonl")), train.PageOptions{})
	if err != nil {
		return err
	}
	heldOut, err := training.Train(train.DefaultPageSettings())
	if err != nil {
		return err
	}
	obvious, err := newObviousWay(training)
	if err != nil {
		return err
	}
	contenders := []contender{
		inProcess("bare tokenizer loop", pages, func() (judge, error) { return tokenize, nil }),
		inProcess("bytes.IndexByte scan", pages, func() (judge, error) { return scan, nil }),
		inProcess("pageclass", pages, func() (judge, error) { return newPageclass(heldOut) }),
		inProcess("goquery, Snowball, map", pages, func() (judge, error) { return obvious, nil }),
	}
	if withPeers {
		contenders = append(contenders, startPeers(corpus)...)
	}
	cores := runtime.GOMAXPROCS(1)
	standings, err := race(contenders, rounds)
	runtime.GOMAXPROCS(cores)
	if err != nil {
		return err
	}
	points := printStandings(standings, pages)
	if chart != "" {
		if err := os.WriteFile(chart, drawChart(points), 0o600); err != nil {
			return err
		}
	}
	return timeCommandLine(corpus, pages, heldOut, rounds)
}

func load(manifest string) (pages []page, err error) {
	for p := range (crawl.Reader{}).Files(manifest) {
		var html bytes.Buffer
		if err := p.Load(&html, pageclass.DefaultMaxPageSize); err != nil {
			return nil, err
		}
		pages = append(pages, page{p, html.Bytes()})
	}
	return pages, nil
}

// race interleaves the contenders, so that all meet the same noise.
func race(contenders []contender, rounds int) ([]standing, error) {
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

func printStandings(standings []standing, pages []page) (points []point) {
	size := 0
	for _, p := range pages {
		size += len(p.html)
	}
	fmt.Print("| | pages/s | MB/s | against the tokenizer | shop F1 | review F1 | false alarms |\n|---|--:|--:|--:|--:|--:|--:|\n")
	for _, s := range standings {
		seconds, accuracy := median(s.times).Seconds(), "| | | |"
		if s.labels != nil {
			report := score(pages, s.labels)
			shop, review := report.Tally(pageclass.Shop), report.Tally(pageclass.Review)
			accuracy = fmt.Sprintf("| %.3f | %.3f | %.1f%% |", shop.F1(), review.F1(), 100*report.FalseAlarmRate())
			points = append(points, point{s.name, float64(len(pages)) / seconds, shop.F1()})
		}
		fmt.Printf("| %s | %.0f | %.0f | %.2f %s\n", s.name, float64(len(pages))/seconds, float64(size)/1e6/seconds,
			median(standings[0].times).Seconds()/seconds, accuracy)
	}
	return points
}

func score(pages []page, labels []string) *train.Report {
	report := &train.Report{Classes: []pageclass.Label{pageclass.Shop, pageclass.Review}, Cases: make([]train.Case, len(pages))}
	for i, p := range pages {
		// A label that cannot be read stays Unknown, which is wrong for every page.
		_ = report.Cases[i].Truth.UnmarshalText([]byte(p.Notes.Label))
		_ = report.Cases[i].Label.UnmarshalText([]byte(labels[i]))
	}
	return report
}
