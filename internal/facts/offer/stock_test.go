package offer

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pageclass/pageclass/internal/markup"
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/sheet"
)

func stockPage(body string) *sheet.Sheet {
	return sheet.Read([]byte(`<meta charset="utf-8"><h1>Fennor Kettle</h1>`+body), result.Page{URL: "https://shop.example/kettle?variant=7"})
}

// stockEvidence returns the names of each candidate's features, but for the bias.
func stockEvidence(body string) map[result.Availability][]string {
	var f Finder
	var l rank.List
	f.Reset(stockPage(body), "Fennor Kettle")
	f.Availabilities(&l, "")
	evidence := map[result.Availability][]string{}
	for i := range l.Len() {
		var names []string
		for _, feature := range l.Features(i)[1:] {
			names = append(names, feature.Name)
		}
		evidence[result.Availability(l.Value(i))] = names
	}
	return evidence
}

func kettleWithOffers(offers string) string {
	return `<script type="application/ld+json">{"@type":"Product","name":"Fennor Kettle","offers":[` + offers + `]}</script>`
}

func TestSoldOutButtonOverrulesMarkup(t *testing.T) {
	for _, button := range []string{
		`<button disabled>Sold out</button>`,
		`<input type="submit" disabled value="Ausverkauft">`,
		`<button disabled><span hidden>Add to cart</span><span>売り切れ</span></button>`,
	} {
		evidence := stockEvidence(kettleWithOffers(`{"availability":"InStock"}`) + button)
		assert.NotContains(t, evidence, result.InStock, button)
		assert.Contains(t, evidence[result.OutOfStock], "markup-or-button-says-sold-out", button)
	}
}

func TestWhatDoesNotCountAsSoldOut(t *testing.T) {
	for name, body := range map[string]string{
		"silence":        ``,
		"hidden":         `<p hidden>Sold out</p><button hidden disabled>Sold out</button>`,
		"an option":      `<select><option>Red - sold out</option></select>`,
		"a card":         `<div class="related"><p>Sold out</p><button disabled>Sold out</button></div>`,
		"a dormant tag":  `<div class="price"><span class="sold-out">Sold out</span></div>`,
		"a size":         `<button disabled>XL sold out</button><button>Add to cart</button>`,
		"choose first":   `<button disabled>Add to cart</button>`,
		"a store":        `<p>In stock</p><p>Leeds: out of stock</p>`,
		"other variants": kettleWithOffers(`{"availability":"OutOfStock"},{"availability":"PreOrder"}`),
	} {
		evidence := stockEvidence(body)
		assert.Contains(t, evidence, result.InStock, name)
		assert.Empty(t, evidence[result.OutOfStock], name)
	}
}

func TestEvidenceOfSoldOut(t *testing.T) {
	const declared = "markup-or-button-says-sold-out"
	for body, want := range map[string]string{
		`<p>Нет в наличии</p>`:                                 "text-says-sold-out",
		`<p>Not in stock</p>`:                                  "sold-out-and-no-buy-button",
		`<button>Avise-me</button>`:                            "offers-to-notify",
		`<meta property="product:availability" content="oos">`: declared,
		kettleWithOffers(`{"availability":"InStock","url":"?variant=6"},{"availability":"SoldOut","url":"?variant=7"}`): declared,
	} {
		assert.Contains(t, stockEvidence(body)[result.OutOfStock], want, body)
	}
}

func TestBuyButtonIsTheProductsOwn(t *testing.T) {
	s := stockPage(`<button>Add to my wish list</button><div class="related"><button>Buy</button></div>
		<button hidden>Pre-order</button><button>Add to basket</button><button>Buy now</button>`)
	i, ok := buyButton(s, s.LineOf("Fennor Kettle"))
	assert.True(t, ok)
	assert.Equal(t, "Add to basket", s.Label(s.Controls[i]))

	_, ok = buyButton(stockPage(`<button>Share</button>`), -1)
	assert.False(t, ok)
}

func TestSelectedOffer(t *testing.T) {
	const none = -1
	for _, c := range []struct {
		page   string
		offers []string
		want   int
	}{
		{"/sale/kettle?ref=a&variant=7", []string{"/kettle?variant=70", "/kettle?variant=7"}, 1},
		{"/kettle?variant=7", []string{"/kettle", "?variant=7"}, 1},
		{"/kettle#red", []string{"/kettle#blue", "/kettle#red"}, 1},
		{"/kettle-red/", []string{"/kettle-blue", "https://shop.example/kettle-red"}, 1},
		{"/kettle", []string{"/kettle?variant=6", "/kettle?variant=7"}, none},
		{"/kettle", []string{"/kettle", "/kettle?variant=7"}, none},
		{"/kettle?variant=7", []string{"/kettle?variant=7", "/kettle?variant=7"}, none},
		{"/kettle", nil, none},
	} {
		var p markup.Product
		for _, url := range c.offers {
			p.Offers = append(p.Offers, markup.Offer{URL: url})
		}
		got, ok := selectedOffer(&sheet.Sheet{URL: "https://shop.example" + c.page}, &p)
		if !ok {
			got = none
		}
		assert.Equal(t, c.want, got, c)
	}
}
