package main

import (
	"bytes"
	"runtime"
	"slices"
	"time"

	"golang.org/x/net/html"

	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// judge labels a page. A floor returns no label.
type judge func(page) (string, error)

// inProcess gets a new judge for each pass, so that nothing is remembered from the last.
func inProcess(name string, pages []page, newJudge func() (judge, error)) contender {
	return contender{name, func() (time.Duration, []string, error) {
		label, err := newJudge()
		if err != nil {
			return 0, nil, err
		}
		runtime.GC()
		labels, start := make([]string, len(pages)), time.Now()
		for i, p := range pages {
			if labels[i], err = label(p); err != nil {
				return 0, nil, err
			}
		}
		if slices.Contains(labels, "") {
			labels = nil
		}
		return time.Since(start), labels, nil
	}}
}

// floor is a contender that only reads the pages.
func floor(name string, pages []page, read func([]byte)) contender {
	return inProcess(name, pages, func() (judge, error) {
		return func(p page) (string, error) {
			read(p.HTML)
			return "", nil
		}, nil
	})
}

func tokenize(content []byte) {
	z := html.NewTokenizer(bytes.NewReader(content))
	for kind := z.Next(); kind != html.ErrorToken; {
		kind = z.Next()
	}
}

func findTags(content []byte) {
	for i := 0; i >= 0; content = content[i+1:] {
		i = bytes.IndexByte(content, '<')
	}
}

func newPageclass(m *model.Model) (judge, error) {
	c, err := pageclass.New(pageclass.Options{Model: m})
	return func(p page) (string, error) {
		result, err := c.Classify(bytes.NewReader(p.HTML), known(p))
		return result.Label.String(), err
	}, err
}
