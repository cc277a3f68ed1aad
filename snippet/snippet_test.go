package snippet_test

import (
	"fmt"
	"log"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

func ExampleClassify() {
	result, err := snippet.Classify(snippet.Snippet{
		Title: "Sony WH-1000XM5 headphones <b>review</b>: quiet, at a price …",
		URL:   "gear.example/reviews/sony-wh-1000xm5",
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Label)
	// Output: review
}

func classify(t *testing.T, s snippet.Snippet) pageclass.Result {
	t.Helper()
	result, err := snippet.Classify(s)
	require.NoError(t, err)
	return result
}

func TestLabels(t *testing.T) {
	for want, snippets := range map[pageclass.Label][]snippet.Snippet{
		pageclass.Review: {
			{Title: "Nikon Z6 camera review: tested for a month"},
			{Title: "Обзор смартфона Samsung Galaxy A54: плюсы и минусы"},
			{URL: "https://gear.example/reviews/best-wireless-headphones-tested"},
		},
		pageclass.Other: {
			{Title: "Buy Nikon Z6 body, free shipping", URL: "shop.example/products/nikon-z6"},
			{Title: "Купить смартфон Samsung Galaxy A54 в интернет-магазине"},
			{Title: "How we do code review", Summary: "Notes on pull requests in a small team."},
			{URL: "https://news.example/2024/05/council-approves-budget"},
		},
	} {
		for _, s := range snippets {
			assert.Equal(t, want, classify(t, s).Label, "%+v", s)
		}
	}
}

func TestReviewsOfWorksAndNamesOfMagazinesAreOther(t *testing.T) {
	for _, title := range []string{
		"Dune: Part Two movie review", "Film review: Oppenheimer",
		"Book review: The Midnight Library by Matt Haig", "Review: a novel of grief and gardens",
		"Album review: Radiohead, In Rainbows", "Succession season 4 episode 3 review",
		"Harvard Business Review", "The Paris Review", "The New York Review of Books", "MIT Technology Review",
		"Yale Law Review, volume 12", "2023: the year in review",
		"Обзор фильма «Дюна»", "Рецензия на книгу «Лавр»", "Обзор прессы за неделю",
	} {
		assert.Equal(t, pageclass.Other, classify(t, snippet.Snippet{Title: title}).Label, title)
	}
}

func TestLang(t *testing.T) {
	for title, want := range map[string]string{
		"The kettle that we liked": "en", "Обзор чайника Bosch": "ru", "Der Wasserkocher ist nicht leise": "de",
		"電気ケトルのレビュー": "ja", "Nikon Z6": "",
	} {
		assert.Equal(t, want, classify(t, snippet.Snippet{Title: title}).Lang, title)
	}
}

func TestEntriesHoldInTheirLanguageOnly(t *testing.T) {
	c, err := snippet.New(snippet.Options{})
	require.NoError(t, err)
	for title, want := range map[string]bool{
		"Der Test ist nicht leicht": true, "The test that we failed": false, "Blood test": false,
	} {
		e, err := c.Explain(snippet.Snippet{Title: title})
		require.NoError(t, err)
		var met []string
		for _, contribution := range e.WhyReview.Contributions {
			met = append(met, contribution.Feature)
		}
		assert.Equal(t, want, slices.Contains(met, "title-cue:@review"), title)
	}
}

func TestAsEnginesShowThem(t *testing.T) {
	clean := snippet.Snippet{
		Title: "Обзор Bose QC45 & Sony's rival", URL: "https://www.gear.example/reviews/обзор", Summary: "We tested both",
	}
	want := classify(t, clean)
	for _, title := range []string{
		"Обзор Bose QC45 & Sony's rival …", "Обзор Bose QC45 & Sony's rival...",
		"<b>Обзор</b> <B>Bose</B> Q<em class=x>C45</em> &amp; Sony&#39;s&nbsp;rival",
	} {
		assert.Equal(t, want, classify(t, snippet.Snippet{Title: title, URL: clean.URL, Summary: "... We <b>tested</b> both"}), title)
	}
	for _, url := range []string{
		"gear.example/reviews/обзор", "GEAR.example/<b>reviews</b>/%D0%BE%D0%B1%D0%B7%D0%BE%D1%80?utm_source=shop",
		"gear.example › reviews › обзор",
	} {
		assert.Equal(t, want, classify(t, snippet.Snippet{Title: clean.Title, URL: url, Summary: clean.Summary}), url)
	}
}

func TestErrors(t *testing.T) {
	for _, s := range []snippet.Snippet{{}, {Title: " <b></b> … &nbsp;", Summary: "..."}} {
		_, err := snippet.Classify(s)
		require.ErrorIs(t, err, snippet.ErrEmpty)
	}
	_, err := snippet.Classify(snippet.Snippet{Title: strings.Repeat("a", snippet.DefaultMaxSize+1)})
	require.ErrorIs(t, err, pageclass.ErrTooLarge)

	pages, err := pageclass.New(pageclass.Options{})
	require.NoError(t, err)
	_, err = snippet.New(snippet.Options{Model: pages.Model()})
	assert.ErrorContains(t, err, `classifies "pages", not "snippets"`)
}

func TestExplanationSumsToTheMargin(t *testing.T) {
	c, err := snippet.New(snippet.Options{})
	require.NoError(t, err)
	s := snippet.Snippet{Title: "Best kettles of 2024, tested", URL: "a.example/best-kettles", Summary: "Our verdict"}
	e, err := c.Explain(s)
	require.NoError(t, err)
	sum := e.WhyReview.Intercept
	for _, contribution := range e.WhyReview.Contributions {
		sum += contribution.Value
	}
	assert.InDelta(t, e.Review.Margin, sum, 1e-5) // scoring adds in single precision

	var running sync.WaitGroup
	for range 4 {
		running.Go(func() {
			got, _ := c.Classify(s)
			assert.Equal(t, e.Result, got)
		})
	}
	running.Wait()
}

func TestClassifyDoesNotAllocate(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, empties pools at random")
	}
	s := snippet.Snippet{Title: "<b>Обзор</b> Bose &amp; Sony …", URL: "a.example/reviews/bose?page=2", Summary: "We tested both"}
	assert.Zero(t, testing.AllocsPerRun(10, func() { _, _ = snippet.Classify(s) }))
}
