package skim

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
)

// transcript writes events down in a form that does not depend on how text was cut up.
type transcript struct{ bytes.Buffer }

func (t *transcript) StartTag(tag *Tag, afterSpace bool) {
	t.space(afterSpace)
	fmt.Fprintf(t, "[%s", tag.Element.Atom())
	for rest := tag.Attrs; rest != 0; {
		value := tag.Attr(rest.Pop())
		// The tokenizer rewrites line ends and NUL, which moves the cut in a long value.
		fmt.Fprintf(t, " %.200q", canonical(string(value)))
	}
	t.WriteString("]")
}

func (t *transcript) EndTag(e Element, afterSpace bool) {
	t.space(afterSpace)
	fmt.Fprintf(t, "[/%s]", e.Atom())
}

func (t *transcript) space(present bool) {
	if present {
		t.WriteByte(' ')
	}
}

func (t *transcript) Text(b []byte)       { t.Write(b) }
func (t *transcript) LinkedData(b []byte) { fmt.Fprintf(t, "[data %.60000s]", canonical(string(b))) }

// canonical evens out what no feature can tell apart: kinds and lengths of space, and NUL from U+FFFD.
func canonical(s string) string {
	return spaces.ReplaceAllString(strings.ReplaceAll(s, "\uFFFD", " "), " ")
}

var spaces = regexp.MustCompile(`[\x00- ]+`)

const declaredUTF8 = "text/html; charset=utf-8"

func skimmed(tb testing.TB, r io.Reader, contentType string) (string, Outcome) {
	tb.Helper()
	var events transcript
	outcome, err := new(Skimmer).Read(r, contentType, math.MaxInt64, &events)
	require.NoError(tb, err)
	return canonical(events.String()), outcome
}

func tokenized(page string) string {
	var events transcript
	var parsed Parsed
	parsed.Reset(&events)
	for z := html.NewTokenizer(strings.NewReader(page)); z.Next() != html.ErrorToken; {
		token := z.Token()
		parsed.Token(&token)
	}
	return canonical(events.String())
}

var tricky = []string{
	`<P CLASS=a ID='b' class="second" href = "x>y" hidden>one</P >two`,
	`<a href="?a=1&region=2&amp;b=&lt3&notit;&copy=&copy">&notit; &#1082;&#x443;&nbsp;&amp;lt; &fjlig;&</a>`,
	`a < b <3 </ bogus> </> <?xml ?> <!doctype html> <![CDATA[x]]> c`,
	`<!--> a <!---> b <!-- -- > --!> c <!-- <p> ---> d <!--!> e`,
	`<script><!-- <script> </script> --> </script>a<script><!-- < <script></script>b`,
	`<script type="application/ld+json">{"@type":"A &amp; B"}</SCRIPT >c<style>p{}</styles></style>d`,
	`<title>a <b> &amp; c</title><textarea><p>x</textarea><noscript><img alt=a></noscript><iframe>y</iframe>`,
	`<template><p>a<template>b</template>c</template>d</template>e`,
	`<p =a ==b / class/=c id=d/><br/><img alt=>x</p class=">">`,
	`<svg><title>Cart</title><path d="M0"/></svg><custom-element class=x>y</custom-element>`,
	`text <a href="cut`,
	`<a id='a' class='b"c'>'d<a id="e='f" class='g'><a id='h'><a class="i'j">k<a id='l>m' class="n"><a id='o' id='p'>`,
	`<a class id="a" class="b"id="c" name> <a="b c=" >d"> <a b="x"="y c=">e"> <a /="y id=">f"> <a id ="g"/> <a id="<">"h"</a id="i">`,
	"<p class='a\r\nb\x00'>c\r\nd\x00</",
}

// FuzzSkimmer holds the skimmer to the tokenizer, with the edge of the window at any byte of the page.
func FuzzSkimmer(f *testing.F) {
	for i, page := range tricky {
		f.Add(page, uint8(i))
	}
	f.Fuzz(func(t *testing.T, page string, edge uint8) {
		if len(page) > maxTitle {
			t.Skip("titles and values are cut at this length")
		}
		requireSameAtEdge(t, page, int(edge))
	})
}

func requireSameAtEdge(t *testing.T, page string, edge int) {
	t.Helper()
	padding := "<!--" + strings.Repeat(" ", windowSize-len("<!---->")-edge) + "-->"
	got, outcome := skimmed(t, strings.NewReader(padding+page), declaredUTF8)
	if outcome.Mended == 0 {
		require.Equal(t, tokenized(page), got, "page %q, edge at %d", page, edge)
	}
	// A page in memory has its edge before its last bytes.
	padding = "<!--" + strings.Repeat(" ", 1024) + "-->"
	page = padding + page + strings.Repeat(" ", max(windowSlack+edge-len(page), 0))
	inPlace, _ := skimmed(t, bytes.NewReader(slices.Clip([]byte(page))), declaredUTF8)
	got, _ = skimmed(t, strings.NewReader(page), declaredUTF8)
	require.Equal(t, got, inPlace, "page %q in place", page)
}

func TestEveryWindowEdge(t *testing.T) {
	for _, page := range tricky {
		_, outcome := skimmed(t, strings.NewReader(page), declaredUTF8)
		require.Zero(t, outcome.Mended, page)
		for edge := range len(page) + 1 {
			requireSameAtEdge(t, page, edge)
		}
	}
}

func TestLongerThanTheWindow(t *testing.T) {
	long := strings.Repeat("x", 3*windowSize)
	for name, page := range map[string]string{
		"value":          `<p id=a src="` + long + `" class=b>c`,
		"bare value":     `<p id=a src=` + long + ` class=b>c`,
		"attribute name": `<p id=a ` + long + `="x" class=b>c`,
		"attributes":     `<p id=a ` + strings.Repeat(`x="y" `, windowSize) + `class=b>c`,
		"tag name":       `<p` + long + ` class=b>c`,
		"comment":        `a<!--` + long + `-->b`,
		"script":         `a<script>` + long + `</script>b`,
		"linked data":    `a<script type=application/ld+json>` + long + long + `</script>b`,
		"noscript":       `a<noscript>` + long + `</noscript>b`,
		"references":     strings.Repeat("&#1082;", windowSize),
		"unbroken text":  "a" + strings.Repeat("я", 2*windowSize),
	} {
		t.Run(name, func(t *testing.T) {
			for _, contentType := range []string{declaredUTF8, ""} {
				got, _ := skimmed(t, strings.NewReader(page), contentType)
				assert.Equal(t, tokenized(page), got)
			}
		})
	}
}

func TestDepartures(t *testing.T) {
	for page, want := range map[string]string{
		`<script src=a.js /><p>a<script>b</script>`: `[p]a`,
		`<script src=a.js/><p>a`:                    `[p]a`,
		`<style/><p>a`:                              `[p]a`,
		`<title/>a<p>b`:                             `[title][/title]a[p]b`,
		`<title>a<p>b<svg><title>c</title>`:         `[title]a[/title][p]b[svg][title]c[/title]`,
		`<textarea><p>a`:                            `[textarea][/textarea][p]a`,
		`<noscript><p>a<noscript>b</noscript>`:      `[noscript][/noscript][p]a[noscript][/noscript]`,
		`<iframe name=x><p>a`:                       `[iframe "x"][/iframe][p]a`,
		`<template><p>a<template>b</template>`:      `[p]a`,
		`<plaintext><p>a`:                           `[plaintext][/plaintext][p]a`,
	} {
		for _, contentType := range []string{declaredUTF8, ""} {
			got, outcome := skimmed(t, strings.NewReader(page), contentType)
			assert.Equal(t, want, got, page)
			assert.Equal(t, 1, outcome.Mended, page)
		}
		assert.NotEqual(t, want, tokenized(page), "%s is no departure", page)
	}
}

func TestCharset(t *testing.T) {
	const word1251, want = "\xF6\xE5\xED\xE0", "цена"
	for name, c := range map[string]struct{ page, contentType, charset string }{
		"undeclared":         {"<title>цена</title>", "", "utf-8"},
		"header":             {"<title>" + word1251 + "</title>", `text/html;Charset="CP1251"`, "windows-1251"},
		"late meta":          {"<title>" + word1251 + "</title><meta charset=windows-1251>", "text/html", "windows-1251"},
		"value before meta":  {`<meta content="` + word1251 + `"><meta charset=windows-1251>`, "", "windows-1251"},
		"http-equiv":         {`<meta content="text/html; charset=koi8-r" http-equiv=Content-Type>` + "\xC3\xC5\xCE\xC1", "", "koi8-r"},
		"header beats meta":  {"<meta charset=windows-1251>цена", declaredUTF8, "utf-8"},
		"mark beats header":  {"\xEF\xBB\xBFцена", "text/html; charset=koi8-r", "utf-8"},
		"UTF-16":             {"\xFF\xFE\x46\x04\x35\x04\x3D\x04\x30\x04", "", "utf-16le"},
		"meta claims UTF-16": {"<meta charset=utf-16>цена", "", "utf-8"},
		"unknown label":      {"<meta charset=windows-1251>" + word1251, "text/html; charset=none", "windows-1251"},
		"meta after text":    {"<body>цена<meta charset=windows-1251>", "", "utf-8"},
	} {
		t.Run(name, func(t *testing.T) {
			got, outcome := skimmed(t, iotest.OneByteReader(strings.NewReader(c.page)), c.contentType)
			assert.Contains(t, got, want)
			assert.Equal(t, c.charset, outcome.Charset)
		})
	}
}

func TestReadErrorIsReturned(t *testing.T) {
	broken := errors.New("broken")
	for _, start := range []string{"", "<p>a", "\xFF\xFEa\x00", "<noscript>" + strings.Repeat("a", 2*windowSize)} {
		for _, cause := range []error{broken, io.ErrUnexpectedEOF} {
			_, err := new(Skimmer).Read(io.MultiReader(strings.NewReader(start), iotest.ErrReader(cause)), "", math.MaxInt64, &transcript{})
			assert.ErrorIs(t, err, cause)
		}
	}
}

func TestTreeStaysUnderItsRoot(t *testing.T) {
	doc, err := html.Parse(strings.NewReader(`<title>a</title><p>b<i>c</i><script>d</script></p>e`))
	require.NoError(t, err)
	var events transcript
	var parsed Parsed
	parsed.Reset(&events)
	parsed.Tree(doc.FirstChild.LastChild.FirstChild)
	assert.Equal(t, "[p]b[i]c[/i][/p]", events.String())
}
