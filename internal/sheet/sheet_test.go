package sheet

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/result"
)

func read(html string) *Sheet {
	return Read([]byte(html), result.Page{URL: "https://shop.example/tea/kettle", ContentType: "text/html; charset=utf-8"})
}

func TestRunsAndLines(t *testing.T) {
	s := read("<title> Steel\n kettle </title><div> Now&nbsp; <b>€</b>19<sup>99</sup>\n</div><p>one<br>two <svg><title>icon</title><path/></svg> three")
	assert.Equal(t, "Steel kettle", s.Title)
	assert.Equal(t, "Now €1999\none\ntwo three\n", s.Text)
	require.Len(t, s.Runs, 7)
	assert.Equal(t, "99", s.Run(3))
	assert.Equal(t, Raised, s.Runs[3].Context)
	assert.Equal(t, 3, s.RunAt(strings.Index(s.Text, "99\n")))
}

func TestContexts(t *testing.T) {
	for html, want := range map[string]Context{
		`<div hidden><p>x`:                                    Hidden,
		`<div style="color:red; display : none">x`:            Hidden,
		`<div class="hidden md:block">x`:                      0,
		`<span class="productPrice--old">x`:                   Product | Price | Struck,
		`<span class="old-town">x`:                            0,
		`<div class="product-card">x`:                         Product | Card,
		`<div class="has-sidebar">x`:                          0,
		`<div id="add-to-cart">x`:                             Buy,
		`<div class="out-of-stock">x`:                         Stock | SoldOut,
		`<del>y</del>x`:                                       0,
		`<div class="carousel"><h1>y</h1>x`:                   0,
		`<b></b><svg/><p>x`:                                   0,
		`<span><div class="price"></span>x`:                   Price,
		`<my-box class="related"><my-row></my-row>x</my-box>`: Card,
	} {
		s := read(html)
		require.NotEmpty(t, s.Runs, html)
		assert.Equal(t, want, s.Runs[len(s.Runs)-1].Context, html)
	}
}

func TestControls(t *testing.T) {
	s := read(`<button disabled name="add-to-cart"><span>Sold</span> out</button><input type="submit" value="Buy">`)
	require.Len(t, s.Controls, 2)
	assert.Equal(t, []string{"Sold out", "Buy"}, []string{s.Label(s.Controls[0]), s.Label(s.Controls[1])})
	assert.Equal(t, []bool{true, false}, []bool{s.Controls[0].Disabled, s.Controls[1].Disabled})
}

func TestMicrodataAndRDFa(t *testing.T) {
	for _, html := range []string{
		`<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Steel <b>kettle</b></h1>
		<p itemprop="offers" itemscope itemtype="https://schema.org/Offer"><meta itemprop="price" content="39.00"></p></div>`,
		`<div vocab="https://schema.org/" typeof="Product"><h1 property="name">Steel kettle</h1>
		<p property="offers" typeof="Offer"><span property="price">39.00</span></p></div>`,
	} {
		p := read(html).MainProduct("Steel kettle")
		require.NotNil(t, p)
		require.Len(t, p.Offers, 1)
		assert.Equal(t, []string{"Steel kettle", "39.00"}, []string{p.Name, p.Offers[0].Price})
	}
}

func TestCanonical(t *testing.T) {
	for href, want := range map[string]string{
		"../kettle?a=1&amp;b=2":                "https://shop.example/kettle?a=1&b=2",
		"https://other.example/чайник":         "https://other.example/чайник",
		"javascript:alert(1)":                  "",
		"/" + strings.Repeat("long", MaxValue): "",
	} {
		assert.Equal(t, want, read(`<link rel="canonical" href="`+href+`">`).Canonical)
	}
}

func TestLineOfPrefersTheNameToTheLogo(t *testing.T) {
	s := read(`<h1>Tarnwick</h1><ul class="breadcrumbs"><li>Steel kettle</ul><h2>Steel kettle</h2>`)
	assert.Equal(t, 2, s.LineOf("Steel kettle"))
	assert.Equal(t, 0, s.LineOf("Teapot"))
}

func TestSheetIsBounded(t *testing.T) {
	s := read(strings.Repeat(`<h1 itemscope><button itemprop="name">a few words</button><meta name="title" content="x">`, 60_000))
	assert.LessOrEqual(t, len(s.Runs), maxRuns)
	assert.LessOrEqual(t, len(s.Controls), maxControls)
	assert.LessOrEqual(t, len(s.Metas), maxMetas)
	assert.LessOrEqual(t, len(read(strings.Repeat("word ", maxText)).Text), maxText+2)
}

func FuzzSheetIsConsistent(f *testing.F) {
	f.Add(`<title>a</title><p itemscope>b <a class="btn" itemprop=name>c<input type=submit></a>&nbsp;<svg><g></svg><h1>d`)
	f.Fuzz(func(t *testing.T, html string) {
		s := read(html)
		require.True(t, utf8.ValidString(s.Title))
		for i, run := range s.Runs {
			line := s.Lines[run.Line]
			require.True(t, line.From <= run.From && run.From < run.To && run.To <= line.To)
			require.True(t, int(line.FirstRun) <= i && i < int(line.EndRun))
			require.NotContains(t, s.Run(i), "\n")
		}
		for _, c := range s.Controls {
			require.LessOrEqual(t, len(s.Label(c)), max(len(s.Text), MaxValue))
		}
	})
}

func TestEachWordOfTheVocabularyHasItsOwnSense(t *testing.T) {
	for meaning, words := range vocabulary {
		for word := range strings.FieldsSeq(words) {
			assert.Equal(t, meaning, allSenses().of([]byte(word + "--------")[:len(word)]), word)
		}
	}
}
