package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/facts"
	"github.com/pageclass/pageclass/pageclass"
)

// compareFacts prints speed and each field's F1 on the product pages whose facts are known, one core each.
func compareFacts(s settings) error {
	products, err := readProductPages(s.corpus)
	if err != nil {
		return err
	}
	peers, err := startExtruct(products.pages)
	if err != nil {
		return err
	}
	standings, err := takeTurnsOnOneCore(append([]contender[pageclass.Product]{
		floor[pageclass.Product]("bare tokenizer loop", products.pages, tokenize),
		inProcess("pageclass", products.pages, newExtractor),
	}, peers...), s.rounds)
	if err != nil {
		return err
	}
	standings[1].answers = products.crossValidate() // the embedded rankers, which were timed, have seen these sites
	printFacts(standings, products)
	return nil
}

func newExtractor() (judge[pageclass.Product], error) {
	c, err := pageclass.New(pageclass.Options{})
	return func(p page) (pageclass.Product, error) {
		found, err := c.Extract(bytes.NewReader(p.HTML), knownWithKind(p))
		return orEmpty(found.Product), err
	}, err
}

func orEmpty(p *pageclass.Product) pageclass.Product {
	if p == nil {
		return pageclass.Product{}
	}
	return *p
}

func startExtruct(pages []page) (peers []contender[pageclass.Product], err error) {
	python, err := installPython()
	if err != nil {
		return nil, err
	}
	manifest, err := writeManifest("products.jsonl", pages)
	if err != nil {
		return nil, err
	}
	for _, variant := range []struct{ name, argument string }{
		{"extruct, price-parser", "markup"},
		{"the same, with fallbacks", "fallbacks"},
	} {
		peer, err := startPeer[pageclass.Product](variant.name, []string{python, filepath.Join("peers", "products.py"), variant.argument, manifest})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", variant.name, err)
		}
		peers = append(peers, peer)
	}
	return peers, nil
}

// writeManifest lists pages in a file of the work folder, and returns its path.
func writeManifest(name string, pages []page) (path string, err error) {
	var rows bytes.Buffer
	for _, p := range pages {
		if p.Path, err = filepath.Abs(p.Path); err != nil {
			return "", err
		}
		if err := json.NewEncoder(&rows).Encode(p); err != nil {
			return "", err
		}
	}
	return inWork(name), os.WriteFile(inWork(name), rows.Bytes(), 0o600)
}

func printFacts(standings []standing[pageclass.Product], products productPages) {
	fmt.Printf("| %d product pages | pages/s | against the tokenizer |", len(products.pages))
	for _, field := range facts.ProductFields {
		fmt.Printf(" %s |", field)
	}
	scores := len(facts.ProductFields) + 1
	fmt.Printf(" %s |\n|---|--:|--:|%s\n", pageclass.OutOfStock, strings.Repeat("--:|", scores))
	for _, s := range standings {
		seconds := median(s.times).Seconds()
		fmt.Printf("| %s | %.0f | %.2f |", s.name, float64(len(products.pages))/seconds, median(standings[0].times).Seconds()/seconds)
		if s.answers == nil {
			fmt.Println(strings.Repeat(" |", scores))
			continue
		}
		report := products.score(s.answers)
		for _, field := range facts.ProductFields {
			fmt.Printf(" %.3f |", report.TallyFact(pageclass.Shop, field.Key()).F1())
		}
		fmt.Printf(" %.3f |\n", evaluate.TallyOutOfStock(report).F1())
	}
}
