package subject_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/facts/subject"
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/sheet"
)

// candidates are the features of each value.
type candidates map[string]map[string]float64

func finderOf(html string) *subject.Finder {
	var f subject.Finder
	f.Reset(sheet.Read([]byte(html), result.Page{URL: "https://gear-notes.example/zorvik-kt200", ContentType: "text/html; charset=utf-8"}))
	return &f
}

func listed(t *testing.T, add func(*rank.List)) candidates {
	t.Helper()
	var l rank.List
	add(&l)
	all := candidates{}
	for i := range l.Len() {
		require.NotContains(t, all, l.Value(i), "a value is listed once")
		all[l.Value(i)] = map[string]float64{}
		for _, f := range l.Features(i) {
			all[l.Value(i)][f.Name] = f.Value
		}
	}
	return all
}

func names(t *testing.T, html string) candidates {
	t.Helper()
	return listed(t, finderOf(html).Names)
}

func brands(t *testing.T, html, name string) candidates {
	t.Helper()
	return listed(t, func(l *rank.List) { finderOf(html).Brands(l, name) })
}

func ratings(t *testing.T, html string) candidates {
	t.Helper()
	return listed(t, func(l *rank.List) { finderOf(html).Ratings(l, "Zorvik KT200") })
}

func TestNamesAreSpansOfTheTitle(t *testing.T) {
	for _, c := range []struct{ title, name, feature string }{
		{"Zorvik KT200 review: a quiet kettle", "Zorvik KT200", "before-review-word"},
		{"A review of the Zorvik KT-200", "Zorvik KT-200", "after-review-word"},
		{"Zorvik KT200+ im Test", "Zorvik KT200+", "before-review-word"},
		{"Обзор чайника Zorvik KT200", "Zorvik KT200", "after-lower-case"},
		{"Zorvik Slate (2031) | Gear Notes", "Zorvik Slate (2031)", "whole-title-part"},
		{"Zorvik Slate | Gear Notes", "Gear Notes", "in-site-name"},
		{"【レビュー】電気ケトルZorvik KT200を使ってみた", "Zorvik KT200", "before-filler"},
		{"青禾水壶开箱", "青禾水壶", "before-review-word"},
		{"The 7 best kettles", "kettles", "title-starts-with-count"},
		{"Zorvik KT200 vs Plenna Go", "Plenna Go", "title-says-versus"},
	} {
		assert.Contains(t, names(t, "<title>"+c.title+"</title>")[c.name], c.feature, c.title)
	}
}

func TestNamesLeaveOutReviewWordsAndLooseEnds(t *testing.T) {
	for name := range names(t, "<title>Review of Zorvik (Mk 2) for campers - Gear Notes</title>") {
		assert.NotContains(t, name, "Review")
		assert.NotContains(t, name, " - ")
		assert.False(t, strings.HasPrefix(name, "of ") || strings.HasSuffix(name, " for"), name)
		assert.Equal(t, strings.Count(name, "("), strings.Count(name, ")"), name)
	}
}

func TestNamesGatherEvidenceFromThePage(t *testing.T) {
	all := names(t, `<title>Zorvik KT200 Kettle Review</title><h1>ZORVIK KT200 tested</h1>
		<p>The Zorvik KT200 is a small kettle. I took the Zorvik KT200 camping.`)
	for _, feature := range []string{"in-title", "in-h1", "in-url", "uses-as-phrase"} {
		assert.Contains(t, all["Zorvik KT200"], feature)
	}
	assert.Contains(t, all["Zorvik"], "text-has-word-after")
	assert.Contains(t, all["Zorvik KT200 Kettle"], "last-word-is-common")
	assert.NotContains(t, all["Zorvik KT200 Kettle"], "uses-as-phrase")
}

func TestBrands(t *testing.T) {
	for _, c := range []struct{ html, name, brand, feature string }{
		{"", "Zorvik KT200", "Zorvik", "before-model-number"},
		{"", "2031 Zorvik Tourer", "Zorvik", "first-word-of-name"},
		{"", "Zorvik’s Slate", "Zorvik", "first-word-of-name"},
		{"", "Plenna Works Go", "Plenna Works", "first-words-of-name"},
		{"", "ThinkPad Q99", "Lenovo", "maker-of-family"},
		{"<p>It is the lightest that Nikon makes.", "Q99", "Nikon", "most-mentioned-brand"},
		{"<p>Developer: Moth Lantern, Oslo", "Deep Orchard", "Moth Lantern", "labelled-as-maker"},
		{"<p>The game is a sequel by the studio. This game is made by Moth Lantern in Oslo.", "Deep Orchard", "Moth Lantern", "maker-of-work"},
		{"", "2031 Volvo Q99", "Volvo", "known-brand-starts-name"},
		{"", "青禾 Zorvik KT200", "Zorvik", "first-word-of-name"},
		{"<dl><dt>Hersteller<dd>Plenna</dl>", "Go", "Plenna", "labelled-as-maker"},
	} {
		assert.Contains(t, brands(t, c.html, c.name)[c.brand], c.feature, c.name)
	}
}

func TestRatingsAreRead(t *testing.T) {
	for html, want := range map[string]string{
		"<p>I give it 8.5/10.":                          "8.5/10",
		"<p>It earns 4 out of 5":                        "4/5",
		"<p>Ставлю 8 баллов из 10":                      "8/10",
		"<p>Wertung: 85 %":                              "85/100",
		"<p>★ ★ ★ ★ ☆":                                  "4/5",
		"<p>★★★½":                                       "3.5/5",
		"<p>Rated 4.5 stars":                            "4.5/5",
		"<p>評点 78点":                                     "78/100",
		"<div>8,7</div><div>/ 10</div>":                 "8.7/10",
		`<div class="score">7.2</div>`:                  "7.2/10",
		`<div class="score">4</div><p>A poor 4/10 here`: "4/10",
		`<script type="application/ld+json">{"@type":"Review","itemReviewed":{"@type":"Product","name":"Zorvik KT200"},
			"reviewRating":{"ratingValue":91,"bestRating":100}}</script>`: "91/100",
	} {
		all := ratings(t, html)
		assert.Len(t, all, 1, html)
		assert.Contains(t, all, want, html)
	}
}

func TestOtherNumbersAreNoRatings(t *testing.T) {
	for _, text := range []string{"Posted 3/10/2031", "On 2031/4/5", "Photo 2 of 17", "It is 85% steel", "12/10", "Ethernet 10/100", "The 19/20 season", "7", "★ New", "A 1/5th share"} {
		assert.Empty(t, ratings(t, "<p>"+text), text)
	}
}

func TestRatingsTellWhoseAndOfWhat(t *testing.T) {
	all := ratings(t, `<p>Design 7/10<p>Speed 6/10<p>So<p>it<p>goes.<p>Overall: 9/10<p>That<p>is 4.5 stars.<p>And<p>yet<p>Readers: 2/5 from 12 votes`)
	require.Len(t, all, 4, "9/10 is 4.5/5")
	assert.NotContains(t, all["7/10"], "only-undoubted-score")
	assert.Contains(t, all["7/10"], "among-part-scores")
	assert.Contains(t, all["9/10"], "after-overall-word")
	assert.Contains(t, all["9/10"], "only-undoubted-score")
	assert.Contains(t, all["2/5"], "by-readers")
}

func FuzzFinder(f *testing.F) {
	f.Add("Zorvik (KT200) review | Notes", "<h1>青禾水壶开箱</h1><p>Brand:<p>Zorvik 4,5 stars of 5 ★★½")
	f.Fuzz(func(t *testing.T, title, body string) {
		isValid := utf8.ValidString(title) && utf8.ValidString(body)
		finder := finderOf("<title>" + title + "</title>" + body)
		var l rank.List
		finder.Names(&l)
		finder.Ratings(&l, title)
		finder.Brands(&l, title)
		for i := range l.Len() {
			assert.NotEmpty(t, l.Value(i))
			assert.True(t, !isValid || utf8.ValidString(l.Value(i)), "no character is cut")
		}
	})
}
