package snippet_test

import (
	"os"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/snippet"
	"github.com/pageclass/pageclass/train"
)

// plainWay splits, stems every word, joins pairs and looks them up in a map.
func plainWay(weights map[string]int32, s snippet.Snippet) (sum int32) {
	for _, field := range [][2]string{{"wording:", s.Title}, {"url:", s.URL}, {"summary:", s.Summary}} {
		stems := strings.FieldsFunc(strings.ToLower(field[1]), func(r rune) bool { return !unicode.IsLetter(r) })
		for i, word := range stems {
			stems[i] = text.Stem(word)
			for n := range min(i+1, 2) {
				sum += weights[field[0]+strings.Join(stems[i-n:i+1], " ")]
			}
		}
	}
	return sum
}

func heldOutModel(b *testing.B) *model.Model {
	b.Helper()
	f, err := os.Open(testpages.CorpusFile(b, "snippets-train.jsonl"))
	require.NoError(b, err)
	defer f.Close()
	data, err := train.ReadSnippets(crawl.Reader{}.Snippets(f.Name(), f), nil)
	require.NoError(b, err)
	m, err := data.Train(train.DefaultSnippetSettings())
	require.NoError(b, err)
	return m
}

// BenchmarkClassify times passes over unseen snippets, each with a new classifier, beside the plain way.
func BenchmarkClassify(b *testing.B) {
	m, weights := heldOutModel(b), map[string]int32{}
	for _, f := range m.Spec().Features {
		weights[f.Zone+":"+f.Term] = f.Weights[0].Value
	}
	snippets := testpages.Rows[snippet.Snippet](b, testpages.CorpusFile(b, "snippets-dev.jsonl"))

	plain := func() {
		for _, s := range snippets {
			plainWay(weights, s)
		}
	}
	testpages.Race(b, len(snippets), "snippet", "plain", plain, func() func() {
		c, err := snippet.New(snippet.Options{Model: m})
		require.NoError(b, err)
		return func() {
			for _, s := range snippets {
				if _, err := c.Classify(s); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
