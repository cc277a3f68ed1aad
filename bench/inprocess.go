package main

import (
	"bytes"
	"runtime"
	"time"

	"golang.org/x/net/html"

	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// judge answers for a page.
type judge[Answer answer] func(page) (Answer, error)

// inProcess gets a new judge for each pass, so that nothing is remembered from the last.
func inProcess[Answer answer](name string, pages []page, newJudge func() (judge[Answer], error)) contender[Answer] {
	return contender[Answer]{name, func() (time.Duration, []Answer, error) {
		decide, err := newJudge()
		if err != nil {
			return 0, nil, err
		}
		runtime.GC()
		answers, start := make([]Answer, len(pages)), time.Now()
		for i, p := range pages {
			if answers[i], err = decide(p); err != nil {
				return 0, nil, err
			}
		}
		return time.Since(start), answers, nil
	}}
}

// floor is a contender that only reads the pages.
func floor[Answer answer](name string, pages []page, read func([]byte)) contender[Answer] {
	return contender[Answer]{name, func() (time.Duration, []Answer, error) {
		runtime.GC()
		start := time.Now()
		for _, p := range pages {
			read(p.HTML)
		}
		return time.Since(start), nil, nil
	}}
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

func newPageclass(m *model.Model) (judge[string], error) {
	c, err := pageclass.New(pageclass.Options{Model: m})
	return func(p page) (string, error) {
		result, err := c.Classify(bytes.NewReader(p.HTML), known(p))
		return result.Label.String(), err
	}, err
}
