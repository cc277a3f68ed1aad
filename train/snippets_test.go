package train

import (
	"fmt"
	"iter"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

// madeUpSnippets has two rows on each of 20 sites, half of the sites with reviews.
func madeUpSnippets() iter.Seq[crawl.Snippet] {
	var rows []crawl.Snippet
	for i := range 40 {
		s := crawl.Snippet{ID: fmt.Sprint(i), Notes: crawl.Notes{Label: "other"}}
		s.Title, s.Summary, s.Similar = "Kettle prices", "In stock today", []string{"teapots on sale"}
		s.URL = fmt.Sprintf("site%d.example/goods/kettle", i/2)
		if i < 20 {
			s.Notes.Label, s.Title, s.Summary, s.Similar = "review", "Kettle verdicts", "It boils slowly", []string{"teapots rated"}
		}
		rows = append(rows, s)
	}
	return slices.Values(rows)
}

func snippetClassifier(t *testing.T, lists model.Lists, preset string, change func(*SnippetSettings)) *snippet.Classifier {
	t.Helper()
	data, err := ReadSnippets(madeUpSnippets(), lists)
	require.NoError(t, err)
	s, err := PaperSnippetSettings(preset)
	require.NoError(t, err)
	if change != nil {
		change(&s)
	}
	m, err := data.Train(s)
	require.NoError(t, err)
	c, err := snippet.New(snippet.Options{Model: m})
	require.NoError(t, err)
	return c
}

func margin(t *testing.T, c *snippet.Classifier, s snippet.Snippet) float64 {
	t.Helper()
	result, err := c.Classify(s)
	require.NoError(t, err)
	return result.Review.Margin
}

func TestHeuristicIsThePapersFormula(t *testing.T) {
	c := snippetClassifier(t, model.Lists{
		"rule-title-review": {"verdict", "test of time"}, "rule-title-other": {"price"},
		"rule-summary-review": {"boil"}, "rule-summary-other": {"stock"},
		"rule-site-review": {"www.good.example"}, "rule-site-other": {"bad.example"},
	}, "H4", nil)
	s := snippet.Snippet{Title: "Verdict, verdicts, the price and the test of time", Summary: "stock stocks boiling"}
	for url, site := range map[string]float64{"https://good.example/a": 1, "bad.example": -1, "site1.example": 0} {
		s.URL = url
		assert.InDelta(t, 0.3*(3-1)+0.1*(1-2)+0.5*site, margin(t, c, s), 1e-6, url)
	}
}

func TestHeuristicListsAreDrawnAndCanBeReadBack(t *testing.T) {
	drawn := snippetClassifier(t, nil, "H4", func(s *SnippetSettings) { s.ListSize = 11 })
	lists := drawn.Model().Spec().Lists
	assert.Len(t, lists["rule-title-review"], 11)
	assert.Contains(t, lists["rule-title-review"], "kettle verdict")
	assert.Contains(t, lists["rule-title-review"], "обзор")
	assert.Contains(t, lists["rule-site-other"], "site19.example")
	assert.Equal(t, drawn.Model().Spec().Features, snippetClassifier(t, lists, "H4", nil).Model().Spec().Features)

	for name, entry := range map[string]string{"rule-title-review": "the", "rule-title-reviews": "verdict"} {
		_, err := ReadSnippets(madeUpSnippets(), model.Lists{name: {entry}})
		assert.ErrorContains(t, err, name)
	}
}

func TestHybridWeighsItsParts(t *testing.T) {
	s := snippet.Snippet{Title: "Kettle verdict and review", URL: "site1.example/goods/a", Summary: "in stock"}
	svm, heuristic := margin(t, snippetClassifier(t, nil, "S7", nil), s), margin(t, snippetClassifier(t, nil, "H4", nil), s)
	hybrid := snippetClassifier(t, nil, "HB2", func(s *SnippetSettings) { s.Lambda, s.Mu = 2, 0.5 })
	require.NotZero(t, svm*heuristic)
	assert.InDelta(t, 2*svm+0.5*heuristic, margin(t, hybrid, s), 1e-6)
}

func TestFieldsAreSwitchable(t *testing.T) {
	rated, onSale := snippet.Snippet{Title: "Kettle", Similar: []string{"rated"}}, snippet.Snippet{Title: "Kettle", Similar: []string{"sale"}}
	with, without := snippetClassifier(t, nil, "S1", nil), snippetClassifier(t, nil, "S2", nil)
	assert.Greater(t, margin(t, with, rated), margin(t, with, onSale))
	assert.InDelta(t, margin(t, without, rated), margin(t, without, onSale), 0)

	reduced := snippetClassifier(t, nil, "S8", func(s *SnippetSettings) { s.Terms = 4 })
	var kept []string
	for _, f := range reduced.Model().Spec().Features {
		kept = append(kept, f.Term)
	}
	assert.Equal(t, []string{"kettl price", "kettl verdict", "price", "verdict"}, kept)
}

func corpusSnippets(t *testing.T) iter.Seq[crawl.Snippet] {
	t.Helper()
	var rows []crawl.Snippet
	for _, name := range []string{"snippets-train.jsonl", "snippets-dev.jsonl", "snippets-wide-train.jsonl", "snippets-wide-dev.jsonl"} {
		f, err := os.Open(testpages.CorpusFile(t, name))
		require.NoError(t, err)
		rows = slices.AppendSeq(rows, crawl.Reader{}.Snippets(name, f))
		require.NoError(t, f.Close())
	}
	return slices.Values(rows)
}

func TestSnippetsOfCorpus(t *testing.T) {
	data, err := ReadSnippets(corpusSnippets(t), nil)
	require.NoError(t, err)
	report, err := data.CrossValidate(DefaultSnippetSettings(), 10)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, report.Tally(pageclass.Review).F1(), 0.77)
	assert.GreaterOrEqual(t, report.Tally(pageclass.Review).BalancedAccuracy(), 0.87)
}
