package offer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/facts/offer"
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/sheet"
)

// candidates are the names of the features of each value.
type candidates map[string][]string

func candidatesOf(add func(*rank.List)) candidates {
	var l rank.List
	add(&l)
	found := candidates{}
	for i := range l.Len() {
		for _, f := range l.Features(i) {
			found[l.Value(i)] = append(found[l.Value(i)], f.Name)
		}
	}
	return found
}

func kettleFinder(url, body string) *offer.Finder {
	f := new(offer.Finder)
	f.Reset(sheet.Read([]byte("<h1>Orla Kettle</h1>"+body), result.Page{URL: url, ContentType: "text/html; charset=utf-8"}), "Orla Kettle")
	return f
}

func kettleMarkup(properties string) string {
	return `<script type="application/ld+json">{"name": "Orla Kettle", ` + properties + `}</script>`
}

func TestPagesWithOnePrice(t *testing.T) {
	const shop = "https://shop.example/kettle"
	for name, c := range map[string]struct{ url, body, price, currency string }{
		"part of a penny": {shop, `<p>£0.125`, "0.125", "GBP"},
		"spaces":          {shop, `<p>2&nbsp;350,00&thinsp;руб.`, "2350.00", "RUB"},
		"millions":        {shop, `<p>4,2 млн руб.`, "4200000", "RUB"},
		"Chile":           {"https://tienda.example.cl/", `<p>$24.990`, "24990", "CLP"},
		"raised cents":    {shop, `<p><span>$</span>19<sup>99</sup>`, "19.99", "USD"},
		"sign between":    {shop, `<p>19<sup>€</sup><sup>99</sup>`, "19.99", "EUR"},
		"sign last":       {shop, `<p>1 574<sup>90</sup> zł`, "1574.90", "PLN"},
		"marks apart":     {shop, `<p>R$ <i>1</i><i>.</i><i>299</i><i>,</i><i>90</i>`, "1299.90", "BRL"},
		"blocks":          {shop, `<div class=price><div>€</div><div>19,</div><div>99</div></div>`, "19.99", "EUR"},
		"bare number":     {"https://shop.example.de/", `<p>Model 300<p class=price>19,99`, "19.99", "EUR"},
		"zero":            {shop, `<p>$0.00<p>$8.00`, "8.00", "USD"},
		"struck":          {shop, `<p><s>$30.00</s><b>$20.00</b>`, "20.00", "USD"},
		"was":             {shop, `<p>Was $30.00, now $20.00`, "20.00", "USD"},
		"old price in markup": {
			shop, kettleMarkup(`"@type": "Product", "offers": {"price": 30}`) + `<p><del>$30.00</del> $20.00`, "20.00", "USD",
		},
		"markup and text": {
			shop, kettleMarkup(`"@type": "Product", "offers": {"price": 49.5, "priceCurrency": "USD"}`) + `<p>$49.50`, "49.50", "USD",
		},
		"meta": {shop, `<meta property="og:price:amount" content="7,5"><meta property="og:price:currency" content="eur">`, "7.50", "EUR"},
		"aggregate offer": {
			shop, kettleMarkup(`"@type": "Product", "offers": {"@type": "AggregateOffer", "offers": [{"price": "12.00", "priceCurrency": "CAD"}]}`),
			"12.00", "CAD",
		},
		"group": {
			shop, kettleMarkup(`"@type": "ProductGroup", "hasVariant": [{"@type": "Product", "offers": [{"price": 12, "priceCurrency": "EUR"}]}]`),
			"12", "EUR",
		},
		"selected variant": {
			shop + "?variant=7", kettleMarkup(`"@type": "Product", "offers": [
				{"price": "10.00", "priceCurrency": "USD", "url": "/kettle?variant=6"},
				{"price": "14.00", "priceCurrency": "USD", "url": "/kettle?variant=7"}]`),
			"14.00", "USD",
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := kettleFinder(c.url, c.body)
			prices := candidatesOf(f.Prices)
			assert.Len(t, prices, 1)
			assert.Contains(t, prices, c.price)
			var l rank.List
			f.Currencies(&l, c.price)
			require.Positive(t, l.Len())
			assert.Equal(t, c.currency, l.Value(0))
		})
	}
}

func TestPriceEvidence(t *testing.T) {
	prices := candidatesOf(kettleFinder("", kettleMarkup(`"@type": "Product", "offers": {"price": 80}`)+`
		<p>Free shipping over $50<p><s>$95.00</s> $80.00<p>or 4x $20.00<p>$15 off<p>$7/month
		<p><button>Add to cart</button><div class=related-products>$33.00</div><p hidden>$61.00`).Prices)
	assert.Subset(t, prices["80.00"], []string{"markup-and-text-agree", "first-after-name", "last-before-buy-button", "below-former-neighbour"})
	for _, other := range []string{"50", "20.00", "15", "7"} {
		assert.Contains(t, prices[other], "former-or-other-sum", other)
	}
	assert.Subset(t, prices["33.00"], []string{"in-card", "after-buy-button"})
	assert.Contains(t, prices["61.00"], "hidden")
}

func TestAmbiguousSignResolvesByMarkup(t *testing.T) {
	f := kettleFinder("", kettleMarkup(`"@type": "Product", "offers": {"price": 80, "priceCurrency": "AUD"}`)+`<p>$80`)
	currencies := candidatesOf(func(l *rank.List) { f.Currencies(l, "80") })
	assert.Subset(t, currencies["AUD"], []string{"stated-with-price", "sign's-local"})
	assert.Subset(t, currencies["USD"], []string{"sign's-usual", "markup-differs"})
}

func TestPricesAreBounded(t *testing.T) {
	var body strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&body, "<p class=price>$%d", i+1)
	}
	assert.Len(t, candidatesOf(kettleFinder("", body.String()).Prices), 32)
}

func FuzzPrices(f *testing.F) {
	f.Add(`<p class=price>$<b>19</b><sup>99</sup> <s>1 299,-</s><div>€</div>5<p>was 3<i>,</i>50 zł /month`)
	f.Fuzz(func(t *testing.T, body string) {
		finder := kettleFinder("", body)
		for value := range candidatesOf(finder.Prices) {
			require.Regexp(t, `^\d+(\.\d+)?$`, value)
			for code := range candidatesOf(func(l *rank.List) { finder.Currencies(l, value) }) {
				require.Regexp(t, `^[A-Z]{3}$`, code)
			}
		}
	})
}
