package main

import (
	"bytes"
	"encoding/gob"
	"maps"
	"math"
	"os"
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

// obviousWay is the peer that one would write first in Go: it parses, stems every
// word and looks it up in a map, for TF-IDF with one linear SVM a label.
type obviousWay struct {
	Terms    vocabulary
	Machines map[string]svm.Machine
}

// openObviousWay reads the peer from its file, which it makes by training if there is none.
func openObviousWay(path string, c *corpus) (way obviousWay, err error) {
	if saved, err := os.ReadFile(path); err == nil {
		err = gob.NewDecoder(bytes.NewReader(saved)).Decode(&way)
		return way, err
	}
	training, err := c.pages(trainingManifests...)
	if err != nil {
		return way, err
	}
	if way, err = trainObviousWay(training); err != nil {
		return way, err
	}
	var saved bytes.Buffer
	if err := gob.NewEncoder(&saved).Encode(way); err != nil {
		return way, err
	}
	return way, os.WriteFile(path, saved.Bytes(), 0o600)
}

func trainObviousWay(training []page) (way obviousWay, err error) {
	stems := make([]stemCounts, len(training))
	for i, p := range training {
		if stems[i], err = countStems(p); err != nil {
			return way, err
		}
	}
	way = obviousWay{Terms: newVocabulary(stems), Machines: map[string]svm.Machine{}}
	vectors := make([][]svm.Element, len(training))
	for i, counts := range stems {
		vectors[i] = way.Terms.vector(counts)
	}
	for _, label := range []string{"shop", "review", "other"} {
		const tolerance, seed = 0.01, 1
		way.Machines[label], _ = svm.Fit(balancedExamples(training, vectors, label), len(way.Terms), tolerance, seed)
	}
	return way, nil
}

func (way obviousWay) label(p page) (best string, err error) {
	counts, err := countStems(p)
	vector, highest := way.Terms.vector(counts), math.Inf(-1)
	for label, machine := range way.Machines {
		if output := machine.Output(vector); output > highest {
			best, highest = label, output
		}
	}
	return best, err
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
	Index int32
	IDF   float64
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
			v[stem] = term{Index: int32(len(v)), IDF: 1 + math.Log(float64(len(pages))/n)}
		}
	}
	return v
}

// vector returns sublinear TF-IDF, of unit length.
func (v vocabulary) vector(counts stemCounts) (vector []svm.Element) {
	var squares float64
	for stem, n := range counts {
		if t, ok := v[stem]; ok {
			x := (1 + math.Log(n)) * t.IDF
			vector, squares = append(vector, svm.Element{Index: t.Index, Value: float32(x)}), squares+x*x
		}
	}
	length := float32(math.Sqrt(squares))
	for i := range vector {
		vector[i].Value /= length
	}
	return vector
}
