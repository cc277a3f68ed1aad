package main

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/PuerkitoBio/goquery"
	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/russian"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/pageclass/pageclass/internal/svm"
)

// newObviousWay trains the peer that one would write first in Go: it parses, stems every
// word and looks it up in a map, for TF-IDF with one linear SVM a label.
func newObviousWay(training []page) (judge, error) {
	stems := make([]stemCounts, len(training))
	for i, p := range training {
		var err error
		if stems[i], err = countStems(p); err != nil {
			return nil, err
		}
	}
	terms := newVocabulary(stems)
	vectors := make([][]svm.Element, len(training))
	for i, counts := range stems {
		vectors[i] = terms.vector(counts)
	}
	labels := []string{"shop", "review", "other"}
	machines := make([]svm.Machine, len(labels))
	for i, label := range labels {
		const tolerance, seed = 0.01, 1
		machines[i], _ = svm.Fit(balancedExamples(training, vectors, label), len(terms), tolerance, seed)
	}

	return func(p page) (label string, err error) {
		counts, err := countStems(p)
		vector, highest := terms.vector(counts), math.Inf(-1)
		for i := range machines {
			if output := machines[i].Output(vector); output > highest {
				label, highest = labels[i], output
			}
		}
		return label, err
	}, nil
}

// balancedExamples sets one label against the rest, and gives both sides the same total cost.
func balancedExamples(pages []page, vectors [][]svm.Element, label string) []svm.Example {
	sideSizes := map[bool]float64{}
	for _, p := range pages {
		sideSizes[p.Label == label]++
	}
	examples := make([]svm.Example, len(pages))
	for i, p := range pages {
		positive := p.Label == label
		examples[i] = svm.Example{Vector: vectors[i], Positive: positive, Cost: float64(len(pages)) / (2 * sideSizes[positive])}
	}
	return examples
}

type stemCounts map[string]float64

func countStems(p page) (stemCounts, error) {
	content, err := charset.NewReader(bytes.NewReader(p.HTML), p.ContentType)
	if err != nil {
		return nil, err
	}
	doc, err := goquery.NewDocumentFromReader(content)
	if err != nil {
		return nil, err
	}
	doc.Find("script, style, noscript").Remove()
	counts := stemCounts{}
	for n := range doc.Nodes[0].Descendants() {
		if n.Type != html.TextNode {
			continue
		}
		for word := range strings.FieldsFuncSeq(strings.ToLower(n.Data), func(r rune) bool { return !unicode.IsLetter(r) }) {
			counts.add(word)
		}
	}
	return counts, nil
}

// add counts a word's stem or, in a script without spaces, each pair of neighbouring characters.
func (counts stemCounts) add(word string) {
	switch {
	case strings.ContainsFunc(word, isUnspaced):
		characters := []rune(word)
		for i := range max(len(characters)-1, 1) {
			counts[string(characters[i:min(i+2, len(characters))])]++
		}
	case word[0] < unicode.MaxASCII:
		counts[english.Stem(word, true)]++
	default:
		counts[russian.Stem(word, true)]++
	}
}

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

type term struct {
	index int32
	idf   float64
}

type vocabulary map[string]term

func newVocabulary(pages []stemCounts) vocabulary {
	const minPages = 3 // as the scikit-learn peer has it
	pagesWith := map[string]float64{}
	for _, counts := range pages {
		for stem := range counts {
			pagesWith[stem]++
		}
	}
	v := vocabulary{}
	for _, stem := range slices.Sorted(maps.Keys(pagesWith)) {
		if n := pagesWith[stem]; n >= minPages {
			v[stem] = term{index: int32(len(v)), idf: 1 + math.Log(float64(len(pages))/n)}
		}
	}
	return v
}

// vector returns sublinear TF-IDF, of unit length.
func (v vocabulary) vector(counts stemCounts) (vector []svm.Element) {
	var squares float64
	for stem, n := range counts {
		if t, ok := v[stem]; ok {
			x := (1 + math.Log(n)) * t.idf
			vector, squares = append(vector, svm.Element{Index: t.index, Value: float32(x)}), squares+x*x
		}
	}
	length := float32(math.Sqrt(squares))
	for i := range vector {
		vector[i].Value /= length
	}
	return vector
}
