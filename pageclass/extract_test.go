package pageclass_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
	"golang.org/x/text/encoding/charmap"

	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

const buyButton = `<button class="add-to-cart">Add to cart</button>`

// kettlePage has a product's JSON-LD, given without its type and name, and what follows its headline.
func kettlePage(lang, markup, offer string) string {
	if markup != "" {
		markup = `<script type="application/ld+json">{"name":"Tarnwick steel kettle",` + markup + `}</script>`
	}
	return fmt.Sprintf(`<html lang=%q><title>Tarnwick steel kettle | Hobb's</title>%s
		<main class="product"><h1>Tarnwick steel kettle</h1>%s<p>It boils two cups in under a minute.</p></main>`, lang, markup, offer)
}

func extractProduct(t *testing.T, page, url string) pageclass.Product {
	t.Helper()
	x, err := pageclass.Extract(strings.NewReader(page), pageclass.Page{URL: url, Kind: "product"})
	require.NoError(t, err)
	require.NotNil(t, x.Product)
	return *x.Product
}

func TestReportedPrices(t *testing.T) {
	shown := func(price string) string { return `<p class="price">` + price + `</p>` + buyButton }
	offer := func(price, more string) string {
		return `{"@type":"Offer","priceCurrency":"USD","price":` + price + more + `}`
	}
	const product = `"@type":"Product","offers":`
	for _, c := range []struct{ name, url, lang, markup, body, want string }{
		{"a fraction of a penny", "https://shop.example.uk/r", "en", "", shown("£0.125"), "0.125 GBP"},
		{"a plain space", "https://shop.example.ru/r", "ru", "", shown("2 350,00 руб."), "2350.00 RUB"},
		{"a no-break space", "https://shop.example.ru/r", "ru", "", shown("2&nbsp;350,00&nbsp;руб."), "2350.00 RUB"},
		{"a thin space", "https://shop.example.ru/r", "ru", "", shown("2\u2009350,00\u202fруб."), "2350.00 RUB"},
		{"millions", "https://shop.example.ru/r", "ru", "", shown("4,2 млн руб."), "4200000 RUB"},
		{"Chile", "https://shop.example.cl/r", "es", "", shown("$24.990"), "24990 CLP"},
		{"Germany", "https://shop.example.de/r", "de", "", shown("1.299,- €"), "1299 EUR"},
		{"Switzerland", "https://shop.example.ch/r", "de", "", shown("CHF 1'299.50"), "1299.50 CHF"},
		{"India", "https://shop.example.in/r", "en", "", shown("₹1,24,990.00"), "124990.00 INR"},
		{"raised cents", "https://shop.example/r", "en-US", "", shown("<span>$</span>19<sup>99</sup>"), "19.99 USD"},
		{"an old price", "https://shop.example/r", "en-US", "", shown("<del>$59.00</del> $39.00"), "39.00 USD"},
		{"a number and its text", "https://shop.example/r", "en", product + offer("49.5", ""), shown("$49.50"), "49.50 USD"},
		{"an aggregate offer", "https://shop.example/r", "en", product + `{"@type":"AggregateOffer","offers":[` + offer(`"12.00"`, "") + `]}`, buyButton, "12.00 USD"},
		{"a list", "https://shop.example/r", "en", product + `[` + offer(`"12.00"`, "") + `]`, buyButton, "12.00 USD"},
		{"a group", "https://shop.example/r", "en", `"@type":"ProductGroup","hasVariant":[{` + product + offer(`"12.00"`, "") + `}]`, buyButton, "12.00 USD"},
		{
			"a variant", "https://shop.example/r?variant=7", "en",
			product + `[` + offer(`"12.00"`, `,"url":"/r?variant=6"`) + `,` + offer(`"15.00"`, `,"url":"/r?variant=7"`) + `]`, buyButton, "15.00 USD",
		},
	} {
		p := extractProduct(t, kettlePage(c.lang, c.markup, c.body), c.url)
		assert.Equal(t, c.want, p.Price+" "+p.Currency, c.name)
	}
}

func TestDisabledButtonOverridesMarkup(t *testing.T) {
	const markup = `"@type":"Product","offers":{"price":"39.00","priceCurrency":"USD","availability":"https://schema.org/InStock"}`
	assert.Equal(t, pageclass.InStock, extractProduct(t, kettlePage("en", markup, buyButton), "").Availability)
	soldOut := kettlePage("en", markup, `<p class="price">$39.00</p><button class="add-to-cart" disabled>Sold out</button>`)
	assert.Equal(t, pageclass.OutOfStock, extractProduct(t, soldOut, "").Availability)
}

func TestGTINPassesItsCheckDigit(t *testing.T) {
	for gtin, want := range map[string]string{"4006381333931": "4006381333931", "4006381333932": ""} {
		assert.Equal(t, want, extractProduct(t, kettlePage("en", `"@type":"Product","gtin13":"`+gtin+`"`, buyButton), "").GTIN)
	}
}

func TestLinkedDataIsInThePagesCharset(t *testing.T) {
	page, err := charmap.Windows1251.NewEncoder().String(`<meta charset="windows-1251">` + kettlePage("ru", `"@type":"Product","brand":"Тарнвик"`, buyButton))
	require.NoError(t, err)
	assert.Equal(t, "Тарнвик", extractProduct(t, page, "").Brand)
}

func TestAHintMakesNoProductOfNothing(t *testing.T) {
	for _, page := range []string{"<html><body>", "<title>Access denied</title><h1>Access denied</h1>Our firewall has blocked your request."} {
		x, err := pageclass.Extract(strings.NewReader(page), pageclass.Page{Kind: "product"})
		require.NoError(t, err)
		assert.Nil(t, x.Product, page)
	}
}

func TestLongValuesAreLeftOut(t *testing.T) {
	p := extractProduct(t, kettlePage("en", `"@type":"Product","sku":"`+strings.Repeat("47", 200)+`"`, buyButton), "")
	assert.Empty(t, p.SKU)
}

func TestExtractAgreesWithClassifyAndAcrossEntrances(t *testing.T) {
	c, err := pageclass.New(pageclass.Options{})
	require.NoError(t, err)
	products := 0
	for _, f := range testpages.Fixtures(t) {
		result, err := c.Classify(bytes.NewReader(f.HTML), pageclass.Page{})
		require.NoError(t, err)
		x, err := c.Extract(bytes.NewReader(f.HTML), pageclass.Page{})
		require.NoError(t, err)
		assert.Equal(t, result, x.Result, f.ID)
		assert.Equal(t, x.Kind == "product" || x.Kind == "single" || x.Kind == "software" && x.Product != nil, x.Product != nil, f.ID)

		hinted, err := c.Extract(bytes.NewReader(f.HTML), pageclass.Page{Kind: "product"})
		require.NoError(t, err)
		assert.Equal(t, result, hinted.Result, f.ID)
		if x.Product == nil || x.Charset != "utf-8" {
			continue
		}
		products++

		root, err := html.Parse(bytes.NewReader(f.HTML))
		require.NoError(t, err)
		fromTree, err := c.ExtractTree(root, pageclass.Page{})
		require.NoError(t, err)
		assert.Equal(t, x.Product, fromTree.Product, f.ID)

		feed := c.NewExtractingFeed(pageclass.Page{})
		for z := html.NewTokenizer(bytes.NewReader(f.HTML)); z.Next() != html.ErrorToken; {
			feed.Add(z.Token())
		}
		fromTokens, err := feed.Extraction()
		require.NoError(t, err)
		assert.Equal(t, x, fromTokens, f.ID)
	}
	assert.Greater(t, products, 2)

	_, err = c.NewFeed(pageclass.Page{}).Extraction()
	assert.ErrorContains(t, err, "NewExtractingFeed")
}

func TestModelWithoutKindsOrRankersUsesTheEmbeddedOnes(t *testing.T) {
	m, err := model.Load(testpages.Path("testdata", "models", "format-1-pages-zones.model"))
	require.NoError(t, err)
	c, err := pageclass.New(pageclass.Options{Model: m})
	require.NoError(t, err)
	page := testpages.Fixture(t, "shop-en-product").HTML
	want, err := pageclass.Extract(bytes.NewReader(page), pageclass.Page{})
	require.NoError(t, err)
	require.NotNil(t, want.Product)

	got, err := c.Extract(bytes.NewReader(page), pageclass.Page{})
	require.NoError(t, err)
	assert.Empty(t, got.Kind)
	assert.Equal(t, want.Product, got.Product)
}

func TestExplainedFactsAddUp(t *testing.T) {
	c, err := pageclass.New(pageclass.Options{})
	require.NoError(t, err)
	page := kettlePage("en-US", "", `<p class="price">$39.00</p>`+buyButton)
	facts, err := c.ExplainFacts(strings.NewReader(page), pageclass.Page{Kind: "product"})
	require.NoError(t, err)
	values := map[string]string{}
	for _, fact := range facts {
		sum := 0.0
		for _, part := range fact.Contributions {
			sum += part.Value
		}
		assert.InDelta(t, fact.Score, sum, 1e-9)
		values[fact.Field] = fact.Value
	}
	assert.Equal(t, "39.00", values["price"])
}

func FuzzExtract(f *testing.F) {
	f.Add(kettlePage("en", `"@type":"Product","offers":{"price":1}`, `<p class="price">$1<sup>99</sup></p>SKU: 4`+buyButton), true)
	f.Add(`<title>Quillon H2 review | Ears</title><h1>「Quillon H2」レビュー</h1><p class="score">Rating: 8/10 ★★★☆☆`, false)
	f.Fuzz(func(t *testing.T, page string, isProduct bool) {
		p := pageclass.Page{Kind: "single"}
		if isProduct {
			p.Kind = "product"
		}
		x, err := pageclass.Extract(strings.NewReader(page), p)
		require.NoError(t, err)
		if x.Product != nil {
			require.Regexp(t, `^(\d+(\.\d+)?)?$`, x.Product.Price)
			require.LessOrEqual(t, x.Product.Rating.Value, x.Product.Rating.Best)
		}
	})
}
