package main

import (
	"bytes"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/PuerkitoBio/goquery"
	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/russian"
	"golang.org/x/net/html"

	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/train"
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

func tokenize(p page) (string, error) {
	z := html.NewTokenizer(bytes.NewReader(p.html))
	for kind := z.Next(); kind != html.ErrorToken; {
		kind = z.Next()
	}
	return "", nil
}

func scan(p page) (string, error) {
	for rest, i := p.html, 0; i >= 0; rest = rest[i+1:] {
		i = bytes.IndexByte(rest, '<')
	}
	return "", nil
}

func newPageclass(m *model.Model) (judge, error) {
	c, err := pageclass.New(pageclass.Options{Model: m})
	return func(p page) (string, error) {
		result, err := c.Classify(bytes.NewReader(p.html), p.Page.Page)
		return result.Label.String(), err
	}, err
}

// newObviousWay parses, stems every word and looks it up in a map: TF-IDF of the page's stems with linear SVMs.
func newObviousWay(training *train.Pages) (judge, error) {
	settings := train.DefaultPageSettings()
	settings.Shop = train.SVMSettings{Groups: []string{"terms"}, Confidence: 0.5}
	settings.Review = settings.Shop
	m, err := training.Train(settings)
	if err != nil {
		return nil, err
	}
	weights := map[string][model.MaxClasses]model.Weight{}
	for _, f := range m.Spec().Features {
		weights[f.Term] = f.Weights
	}
	return func(p page) (string, error) {
		counts, err := countStems(p.html)
		for i, class := range m.Spec().Classes {
			var sum, squares float64
			for stem, n := range counts {
				x := (1 + math.Log(n)) * float64(weights[stem][i].Scale)
				sum, squares = sum+x*float64(weights[stem][i].Value)/model.ValueUnit, squares+x*x
			}
			if sum/math.Sqrt(squares)+class.Intercept > class.Threshold {
				return class.Name, err
			}
		}
		return "other", err
	}, nil
}

func countStems(page []byte) (map[string]float64, error) {
	doc, err := goquery.NewDocumentFromReader(bytes.NewReader(page))
	if err != nil {
		return nil, err
	}
	doc.Find("script, style, noscript").Remove()
	counts := map[string]float64{}
	for n := range doc.Nodes[0].Descendants() {
		if n.Type != html.TextNode {
			continue
		}
		for word := range strings.FieldsFuncSeq(strings.ToLower(n.Data), func(r rune) bool { return !unicode.IsLetter(r) }) {
			if word[0] < unicode.MaxASCII {
				counts[english.Stem(word, true)]++
			} else {
				counts[russian.Stem(word, true)]++
			}
		}
	}
	return counts, nil
}
