package snippet_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/snippet"
)

// eachPlainTerm splits, stems every word and joins pairs.
func eachPlainTerm(p testpages.Page, visit func(term string)) {
	for _, field := range [][2]string{{"wording:", p.Title}, {"url:", p.URL}, {"summary:", p.Summary}} {
		stems := strings.FieldsFunc(strings.ToLower(field[1]), func(r rune) bool { return !unicode.IsLetter(r) })
		for i, word := range stems {
			stems[i] = text.Stem(word)
			for n := range min(i+1, 2) {
				visit(field[0] + strings.Join(stems[i-n:i+1], " "))
			}
		}
	}
}

// BenchmarkClassify times passes over snippets, each with a new classifier, beside the plain way,
// which looks every term up in a map.
func BenchmarkClassify(b *testing.B) {
	weights := map[string]int{}
	for _, p := range testpages.Corpus(b, "snippets-train.jsonl") {
		eachPlainTerm(p, func(term string) { weights[term]++ })
	}
	rows, sum := testpages.Corpus(b, "snippets-dev.jsonl"), 0

	plain := func() {
		for _, p := range rows {
			eachPlainTerm(p, func(term string) { sum += weights[term] })
		}
	}
	testpages.TimeAgainstBaseline(b, len(rows), "snippet", "plain", plain, func() func() {
		c, err := snippet.New(snippet.Options{})
		require.NoError(b, err)
		return func() {
			for _, p := range rows {
				if _, err := c.Classify(snippet.Snippet{Title: p.Title, URL: p.URL, Summary: p.Summary}); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
