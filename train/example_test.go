package train_test

import (
	"fmt"
	"log"
	"path/filepath"
	"strings"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/train"
)

func ExampleReadPages() {
	// Real rows come from JSON Lines. Here the fixtures stand in, twice over, labelled by their names.
	labelled := func(yield func(crawl.Page) bool) {
		for p := range (crawl.Reader{}).Files("../testdata/pages", "../testdata/pages") {
			p.Notes.Label, _, _ = strings.Cut(filepath.Base(p.ID), "-")
			if !yield(p) {
				return
			}
		}
	}
	pages, err := train.ReadPages(labelled, train.PageOptions{})
	if err != nil {
		log.Fatal(err)
	}
	m, err := pages.Train(train.DefaultPageSettings())
	if err != nil {
		log.Fatal(err)
	}
	c, err := pageclass.New(pageclass.Options{Model: m}) // or m.Save, and model.Load later
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Model().Spec().Examples, c.Model().Spec().Kind)
	// Output: 48 pages
}
