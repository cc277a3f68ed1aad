// Command bench measures pageclass on the corpus, and prints Markdown tables.
// Run it from this folder, to which its paths are relative:
//
//	go run . [-corpus DIR] [-rounds N] [-chart FILE] [-peers=false] [-reuse]
//	go run . peers [-corpus DIR] [-rounds N] [-chart FILE] [-peers=false] [-reuse]
//	go run . engine [-corpus DIR] [-rounds N] [-sets A,B] [-cpuprofile FILE]
//	go run . facts [-corpus DIR] [-rounds N]
//
// The first compares pageclass with its peers, which it installs under .work, and then times
// the engine and the command line. The second only compares. The third times only the engine,
// and trains nothing. The fourth compares Extract with extruct and price-parser.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/train"
)

type settings struct {
	corpus       *corpus
	rounds       int
	chart        string
	foreignPeers bool
	reuse        bool
	sets         string
	cpuProfile   string
}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	var mode string
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		mode, args = args[0], args[1:]
	}
	s, flags := settings{corpus: &corpus{loaded: map[string][]page{}}}, flag.NewFlagSet("bench", flag.ExitOnError)
	flags.StringVar(&s.corpus.folder, "corpus", filepath.Join("..", "..", "shared", "corpus"), "the folder with the corpus's manifests")
	flags.IntVar(&s.rounds, "rounds", 5, "passes of each contender or set")

	var measure func(settings) error
	switch mode {
	case "", "peers":
		flags.StringVar(&s.chart, "chart", "", "write accuracy against speed to this SVG file")
		flags.BoolVar(&s.foreignPeers, "peers", true, "install and run the peers in Python and Rust")
		flags.BoolVar(&s.reuse, "reuse", false, "take the peers as the last run trained them")
		measure = timeEverything
		if mode == "peers" {
			measure = compareOnly
		}
	case "engine":
		flags.StringVar(&s.sets, "sets", "", "time only these, separated by commas: "+trialNames())
		flags.StringVar(&s.cpuProfile, "cpuprofile", "", "write one profile of all the passes, less the tokenizer's, to this file")
		measure = timeEngine
	case "facts":
		measure = compareFacts
	case freshPassMode:
		return serveFreshPass(os.Stdin, os.Stdout)
	default:
		return fmt.Errorf("unknown mode %q: give peers, engine, facts or none", mode)
	}
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected %q: the mode goes before the flags", flags.Arg(0))
	}
	s.rounds = max(s.rounds, 1)
	if err := os.MkdirAll(workFolder, 0o750); err != nil {
		return err
	}
	return measure(s)
}

func compareOnly(s settings) error {
	heldOut, err := trainHeldOut(s.corpus)
	if err != nil {
		return err
	}
	return compareWithPeers(s, heldOut)
}

func timeEverything(s settings) error {
	dev, err := s.corpus.pages("dev.jsonl")
	if err != nil {
		return err
	}
	heldOut, err := trainHeldOut(s.corpus)
	if err != nil {
		return err
	}
	if err := compareWithPeers(s, heldOut); err != nil {
		return err
	}
	fmt.Println()
	if err := timeEngine(s); err != nil {
		return err
	}
	fmt.Println()
	return timeCommandLine(s, dev, heldOut)
}

// trainHeldOut returns a model that has seen no site of the scoring manifests.
func trainHeldOut(c *corpus) (*model.Model, error) {
	pages, err := train.ReadPages(crawl.Reader{}.Files(c.paths(trainingManifests)...), train.PageOptions{})
	if err != nil {
		return nil, err
	}
	return pages.Train(train.DefaultPageSettings())
}
