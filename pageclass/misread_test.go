package pageclass_test

import (
	"fmt"
	"html"
	"io"
	"net/url"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"

	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/pageclass"
)

const (
	offer = `<main><h1>Steel kettle</h1><p class="price">$39.00</p><p>In stock. Free shipping and returns.</p><button>Add to cart</button></main>`
	// russianOffer has no declaration.
	russianOffer = `<title>Чайник</title><body><h1>Стальной чайник</h1><p>Цена: 2 990 руб. В наличии, доставка завтра.</p><button>В корзину</button>`
)

func judged(t *testing.T, page string, p pageclass.Page) pageclass.Result {
	t.Helper()
	result, err := pageclass.Classify(strings.NewReader(page), p)
	require.NoError(t, err)
	return result
}

func encoded(t *testing.T, enc encoding.Encoding, text string) string {
	t.Helper()
	text, err := enc.NewEncoder().String(text)
	require.NoError(t, err)
	return text
}

func TestWhatIsNoPageIsUnknown(t *testing.T) {
	const xml = "\uFEFF<?xml version=\"1.0\"?>\n<?xml-stylesheet href=\"a.xsl\"?><!-- made <b>here</b> -->\n"
	for content, what := range map[string]string{
		xml + "<rss version=\"2.0\"><channel>" + offer:                     "a feed",
		"\n<feed xmlns=\"http://www.w3.org/2005/Atom\">" + offer:           "a feed",
		xml + "<rdf:RDF>" + offer:                                          "a feed",
		xml + "<urlset>" + offer:                                           "a sitemap",
		xml + "<yml_catalog><shop>" + offer:                                "XML",
		"<svg><text>Steel kettle, $39.00, add it to cart</text></svg>\n":   "an SVG image",
		`{"html": "<!DOCTYPE html>` + offer + `"}`:                         "JSON",
		"[\n {\"html\": \"" + offer + "\"}]":                               "JSON",
		"function card() { return `" + offer + "`; }":                      "a script",
		"/*! v1 */ a.innerHTML = '" + offer + "'":                          "a script",
		"document.write('<html>" + offer + "')":                            "a script",
		"MIME-Version: 1.0\r\nContent-Type: multipart/related\r\n" + offer: "MHTML",
	} {
		result := judged(t, content, pageclass.Page{ContentType: "text/html"})
		assert.Equal(t, pageclass.Unknown, result.Label, content)
		assert.Contains(t, result.Reason, what, content)
	}
	for _, start := range []string{
		xml + "<html>", xml + "<!DOCTYPE html>", "<svg><path/></svg>", "<html>" + strings.Repeat("\x00", 300),
		"Warning: session_start(): failed; see a=b in /x.php\n<!DOCTYPE html>", "Kettles (steel):",
	} {
		assert.Equal(t, pageclass.Shop, judged(t, start+offer, pageclass.Page{}).Label, start)
	}
}

func TestTextThatContradictsItsLabelIsUnknown(t *testing.T) {
	legacy := encoded(t, charmap.Windows1251, russianOffer)
	for _, c := range []struct{ page, contentType, reason string }{
		{`<meta charset="windows-1251">` + russianOffer, "", "the text is utf-8, not windows-1251 as its <meta> says; pass charset=utf-8"},
		{russianOffer, "text/html; charset=iso-8859-1", "the text is utf-8, not windows-1252 as its Content-Type says"},
		{russianOffer, "text/html; charset=gbk", "the text is utf-8, not gbk"},
		{legacy, "text/html; charset=utf-8", "the text is not utf-8 as its Content-Type says; pass its charset"},
		{legacy, "", "no charset is declared"},
	} {
		result := judged(t, c.page, pageclass.Page{ContentType: c.contentType})
		assert.Equal(t, pageclass.Unknown, result.Label, c.reason)
		assert.Contains(t, result.Reason, c.reason)
	}
	strayQuotes := strings.Replace(string(testpages.Fixture(t, "review-en-single").HTML), "</h1>", "</h1>"+strings.Repeat("“so” ", 15), 1)
	assert.Equal(t, pageclass.Review, judged(t, strayQuotes, pageclass.Page{ContentType: "text/html; charset=iso-8859-1"}).Label)
	inJapanese := encoded(t, japanese.EUCJP, strings.Repeat("<p>送料無料の電気ケトルです。</p><p>在庫</p>", 20))
	assert.Equal(t, "euc-jp", judged(t, inJapanese, pageclass.Page{ContentType: "text/html; charset=euc-jp"}).Charset)
}

func TestSameAsItsTwin(t *testing.T) {
	const linkedData = `{"@type":"Product","offers":{"@type":["Offer"]}}`
	script := func(data string) string { return `<script type="application/ld+json">` + data + "</script>" + offer }
	canonical := func(href string) string { return fmt.Sprintf(`<link rel="canonical" href="%s">`, href) }
	legacy := func(page string) string { return encoded(t, charmap.Windows1251, page) }
	const path = "каталог"
	c := newClassifier(t, pageclass.Options{})
	for name, pair := range map[string][2]string{
		"shadow root":      {`<template shadowrootmode="open">` + offer + `<template>Sold out</template></template>`, offer},
		"only noscript":    {"<div></div><noscript>" + offer + "</noscript>", offer},
		"only noframes":    {"<frameset><noframes>" + offer + "</noframes></frameset>", offer},
		"notice":           {"<div></div><noscript>You need to enable JavaScript to run this app.</noscript>", "<div></div>"},
		"nested noscript":  {offer + strings.Repeat("<noscript><noscript></noscript>", 5000) + strings.Repeat("</noscript>", 5000), offer},
		"escaped JSON-LD":  {script(html.EscapeString(linkedData)), script(linkedData)},
		"RDFa":             {`<div typeof="schema:Product">` + offer, `<div itemtype="https://schema.org/Product">` + offer},
		"types on lines":   {"<div itemtype=\"https://schema.org/Product\n\thttps://schema.org/Offer\">" + offer, script(linkedData)},
		"relative address": {canonical("/products/kettle") + offer, canonical("https://a.example/products/kettle") + offer},
		"index file":       {canonical("https://a.example/Index.php?utm_source=a") + offer, canonical("https://a.example/") + offer},
		"XML declaration":  {legacy(`<?xml version="1.0" encoding="windows-1251"?><html>` + russianOffer), russianOffer},
		"meta in noscript": {legacy(`<noscript><meta charset="windows-1251"></noscript>` + russianOffer), russianOffer},
		"legacy escapes": {
			legacy(`<meta charset="windows-1251">` + canonical("/"+url.PathEscape(legacy(path))) + russianOffer),
			canonical("/"+path) + russianOffer,
		},
	} {
		page, twin := testpages.Page{HTML: []byte(pair[0])}, classify(t, c, testpages.Page{HTML: []byte(pair[1])})
		got := classify(t, c, page)
		assert.Equal(t, twin.Label, got.Label, name)
		assert.InDelta(t, twin.Shop.Margin, got.Shop.Margin, 1e-9, name)
		if got.Charset != "windows-1251" {
			assert.InDelta(t, twin.Shop.Margin, classifyTokens(t, c, page).Shop.Margin, 1e-9, "%s from tokens", name)
		}
	}
}

func TestShortPagesKeepTheirLanguage(t *testing.T) {
	const notice = `<div class="cookie-banner"><p>Wir und die Partner der Seite setzen Cookies ein, um die Nutzung zu messen, und
		mit einem Klick sind Sie mit der Speicherung auf dem Gerät einverstanden.</p></div>`
	for text, want := range map[string]string{
		"Quillon Buds Pro tested: Pro sound, Pro battery, Pro price.":                                   "en",
		"LED bulb 9 W. Replaces 60 W. Uses 9 W. In stock.":                                              "en",
		"I've tested many, I've worn these daily, so I've a verdict.":                                   "en",
		"We tested the kettle for a month, and it is the best that you can buy at this price." + notice: "en",
		"Кметът съобщи новината на заседание на градския съвет, а автобусите тръгват по нов път през града": "other",
	} {
		assert.Equal(t, want, judged(t, "<p>"+text, pageclass.Page{}).Lang, text)
	}
	assert.Equal(t, "en", judged(t, offer, pageclass.Page{Lang: "english"}).Lang, "what is no tag is not taken for a foreign one")
}

func TestWrappedEOFIsNoEnd(t *testing.T) {
	dropped := fmt.Errorf("connection dropped: %w", io.EOF)
	for _, start := range []string{offer, "\xFF\xFE<\x00"} {
		_, err := pageclass.Classify(io.MultiReader(strings.NewReader(start), iotest.ErrReader(dropped)), pageclass.Page{})
		assert.Equal(t, dropped, err)
	}
}
