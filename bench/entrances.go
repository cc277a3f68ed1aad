package main

import (
	"bytes"
	"io"

	"golang.org/x/net/html"

	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

// entrance is a way to hand pages to the library.
type entrance int

const (
	viaBytesReader entrance = iota
	viaPlainReader
	viaExplain
	viaExtract
	viaTokens
	viaTree
	viaSnippet
)

// workload is the timed work of a pass: start makes the classifier, and judge gives it the page at an index.
type workload struct {
	start func() error
	judge func(i int) error
}

// prepare does the work that is the caller's, such as parsing, so that it stays off the clock.
func (e entrance) prepare(pages []page) workload {
	if e == viaSnippet {
		return snippetWorkload(pages)
	}
	var c *pageclass.Classifier
	var content bytes.Reader
	w := workload{start: func() (err error) {
		c, err = pageclass.New(pageclass.Options{})
		return err
	}}
	switch e {
	case viaBytesReader, viaPlainReader:
		var r io.Reader = &content
		if e == viaPlainReader {
			r = struct{ io.Reader }{r} // with only Read, the page cannot be used in place
		}
		w.judge = func(i int) error {
			content.Reset(pages[i].HTML)
			_, err := c.Classify(r, known(pages[i]))
			return err
		}
	case viaExplain:
		w.judge = func(i int) error {
			content.Reset(pages[i].HTML)
			_, err := c.Explain(&content, known(pages[i]))
			return err
		}
	case viaExtract:
		w.judge = func(i int) error {
			content.Reset(pages[i].HTML)
			_, err := c.Extract(&content, knownWithKind(pages[i]))
			return err
		}
	case viaTokens:
		tokens := tokensOf(pages)
		w.judge = func(i int) error {
			feed := c.NewFeed(known(pages[i]))
			for _, token := range tokens[i] {
				feed.Add(token)
			}
			_, err := feed.Result()
			return err
		}
	case viaTree:
		trees := treesOf(pages)
		w.judge = func(i int) error {
			_, err := c.ClassifyTree(trees[i], known(pages[i]))
			return err
		}
	}
	return w
}

func snippetWorkload(rows []page) workload {
	var c *snippet.Classifier
	return workload{
		start: func() (err error) {
			c, err = snippet.New(snippet.Options{})
			return err
		},
		judge: func(i int) error {
			_, err := c.Classify(snippet.Snippet{Title: rows[i].Title, URL: rows[i].URL, Summary: rows[i].Summary})
			return err
		},
	}
}

func tokensOf(pages []page) [][]html.Token {
	tokens := make([][]html.Token, len(pages))
	for i, p := range pages {
		for z := html.NewTokenizer(bytes.NewReader(p.HTML)); z.Next() != html.ErrorToken; {
			tokens[i] = append(tokens[i], z.Token())
		}
	}
	return tokens
}

// treesOf gives an empty document for a page that is nested too deep for the parser.
func treesOf(pages []page) []*html.Node {
	trees := make([]*html.Node, len(pages))
	for i, p := range pages {
		var err error
		if trees[i], err = html.Parse(bytes.NewReader(p.HTML)); err != nil {
			trees[i] = &html.Node{Type: html.DocumentNode}
		}
	}
	return trees
}
