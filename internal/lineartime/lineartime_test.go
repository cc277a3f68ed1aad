// Package lineartime tests that repeating any short fragment makes the work on an input grow no faster than its size.
package lineartime

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var (
	seed  = flag.Uint64("seed", 1, "chooses the generated fragments")
	mixes = flag.Int("mixes", 150, "how many fragments to generate for each format")
)

var (
	textPieces = []string{
		"a", "Ab", "я", "ё", "İ", "漢", "1", "1,", "$", " ", "\t", "\r", "\n", "\x00", "\xff", "\xd0", ".", "-", "/", "%", "%41", "?", "=", ":", "'", `"`, `\`,
		"\u00a0", "\u00ad", "\u200b", "\u200d", "\ufeff", "\u0301", "\u0306", "\u0323", "\ufb01", "buy now ", "xn--",
		"<", ">", "&", "&#", "&#x", "&amp", "&shy;", "&#769;", "<b>", "</b>",
	}
	markupPieces = []string{
		"<noscript>", "</noscript>", "<noframes>", "<template>", "</template>", `<template shadowrootmode="open">`, "<title>", "</title>",
		"<svg>", "</svg>", "<math>", "<a>", "<a href=", "</a>", "<div>", "</div>", "<div hidden>", `<div class="`, "<p>", "</p>", "<li>", "<h1>",
		"<table>", "<td>", "<select>", "<button>", "<form>", "<nav>", "<textarea>", "<iframe>", "<style>", "<script>", "</script>", "<script", "</", "<a ",
		"<!--", "-->", "<!", "<?", "<![CDATA[", "<meta charset=", `<link rel="canonical" href="`, `<p itemtype="`, `<p typeof="`,
		`<script type="application/ld+json">`, "@type", `"@type"`, `"@type":`, `"@type":[`, "{", "[", `\u0040`,
	}
	nestingElements = []string{
		"noscript", "noframes", "template", `template shadowrootmode="open"`, "title", "svg", "math", "a", "div", "div hidden", "table", "select", "h1", "script",
	}
	warcPieces = []string{
		"WARC/1.0\r\n", "WARC/1.0\n", "WARC/", "WARC-Type: response\r\n", "Content-Length: 9\r\n", "Content-Length: 9999999\r\n", "a: b\r\n", " c\r\n",
		"\r\n", "\r\n\r\n", "\r", "\n", "a", "HTTP/1.1 200 OK\r\n", "HTTP/1.1 100 Continue\r\n\r\n", "1\r\na\r\n", "\x1f\x8b", "\x1f\x8b\x08", "\x1f\x8b\x08\x08", "\x28\xb5\x2f\xfd",
		"WARC/1.0\r\nWARC-Type: resource\r\nContent-Length: 9999999\r\n\r\n",
	}
	jsonPieces = []string{
		"{", "}", "[", "]", `"`, ",", ":", " ", "\r", "\n", "\r\n", `\`, `\"`, `\u0041`, `\ud800`, "a", "1", "\xff", "\ufeff", "\x1f\x8b",
		`"a":1,`, `"html":"<p>",`, `{"a":`, `{"html":"<p>a"}`,
	}
	openResponse = "WARC/1.0\r\nWARC-Type: response\r\nWARC-Truncated: length\r\nContent-Length: 9999999\r\n\r\nHTTP/1.1 200 OK\r\n"
)

// format is a kind of input, with the places where a fragment may stand and the pieces that it is made of.
type format struct {
	name   string
	frames []frame
	pieces []string
}

type frame struct{ before, after string }

var formats = []format{
	{"page", []frame{
		{"<p>a", "b</p>"}, {"<title>a", "</title>"}, {"<noscript><p>", "</noscript>"}, {"<svg>", ""}, {`<a class="a`, `">b</a>`},
		{`<html><script type="application/ld+json">`, "</script>"},
	}, slices.Concat(textPieces, markupPieces)},
	{"snippet", []frame{{"a", "b"}, {"https://a.example/", ""}}, textPieces},
	{"warc", []frame{{}, {"WARC/1.0\r\n", "\r\n"}, {openResponse, ""}, {openResponse + "Transfer-Encoding: chunked\r\n\r\n", ""}}, warcPieces},
	{"jsonl", []frame{{}, {"{", `"id":1}`}, {`{"html":"<p>`, `"}`}, {`{"html":"<p>a","url":"`, `"}`}}, jsonPieces},
}

// pattern is n times an opening fragment and then n times a closing one, which nests where they are tags or brackets.
type pattern struct{ opening, closing string }

func (f frame) around(p pattern, n int) string {
	return f.before + strings.Repeat(p.opening, n) + strings.Repeat(p.closing, n) + f.after
}

// fragment joins up to maxPieces pieces.
func (f format) fragment(random *rand.Rand, maxPieces int) string {
	var b strings.Builder
	for range random.IntN(maxPieces + 1) {
		b.WriteString(f.pieces[random.IntN(len(f.pieces))])
	}
	return b.String()
}

func TestWorkIsLinear(t *testing.T) {
	c := startCounter(t)
	for _, f := range formats {
		t.Run(f.name, func(t *testing.T) {
			for _, piece := range f.pieces {
				for _, frame := range f.frames {
					c.checkGrowth(t, f.name, frame, pattern{opening: piece})
				}
			}
			random := rand.New(rand.NewPCG(*seed, 0))
			for range *mixes {
				c.checkGrowth(t, f.name, f.frames[random.IntN(len(f.frames))], pattern{f.fragment(random, 4), f.fragment(random, 1)})
			}
		})
	}
	t.Run("nesting", func(t *testing.T) {
		for _, element := range nestingElements {
			start, end := "<"+element+">", "</"+strings.Fields(element)[0]+">"
			for _, p := range []pattern{{start, end}, {start + "a", end + "b"}, {start + start + end, end}, {start + end, end}, {start + "<b>", "</i>" + end}} {
				c.checkGrowth(t, "page", frame{before: "<p>a"}, p)
			}
		}
	})
}

const (
	startRepeats = 512
	// Four times the input takes 4 times the work if that is linear, and 16 times if it is quadratic.
	inputGrowth, maxWorkGrowth = 4, 5
	// A fixed budget, such as the skimmer's for looking ahead, grows like a square until it is spent. None allows this much work.
	beyondAnyBudget = 100_000_000
)

// checkGrowth lengthens the input until its work grows in proportion, and fails if that does not come.
func (c counter) checkGrowth(t *testing.T, format string, in frame, p pattern) {
	t.Helper()
	short := c.work(t, format, in.around(p, startRepeats))
	for repeats := startRepeats * inputGrowth; ; repeats *= inputGrowth {
		long := c.work(t, format, in.around(p, repeats))
		if long <= maxWorkGrowth*short {
			return
		}
		if long > beyondAnyBudget {
			t.Errorf("%+q in %+q: %d repeats run %d blocks, and %d run %d", p, in, repeats/inputGrowth, short, repeats, long)
			return
		}
		short = long
	}
}
