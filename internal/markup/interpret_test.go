package markup

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func interpret(scripts ...string) Statements {
	var items []*Item
	for run, script := range scripts {
		items = ReadJSONLD(items, []byte(script), run)
	}
	return Interpret(items)
}

func TestProduct(t *testing.T) {
	got := interpret(`{"@type":"WebPage","mainEntity":{"@id":"#p"}}`,
		`{"@type":"Product","@id":"#p","name":"Fennor Kettle","brand":{"@id":"#b"},"sku":17,"gtin13":"4000000000006",
		"isSimilarTo":{"@type":"Product","name":"Fennor Mug"}}`,
		`{"@type":"Brand","@id":"#b","name":"Fennor"}`)
	assert.Equal(t, []Product{
		{Run: 1, Name: "Fennor Kettle", Brand: "Fennor", SKU: "17", GTIN: "4000000000006"},
		{Run: 1, Name: "Fennor Mug", Listed: true},
	}, got.Products)
}

func TestEntriesOfAListAreListed(t *testing.T) {
	got := interpret(`{"@type":"ItemList","itemListElement":[{"@type":"ListItem","item":{"@type":"Product","name":"Mug"}}]}`)
	assert.Equal(t, []Product{{Name: "Mug", Listed: true}}, got.Products)
}

func TestOffers(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		want   []Offer
	}{
		"aggregate": {
			`{"@type":"Product","offers":{"@type":"AggregateOffer","lowPrice":5,"highPrice":9,"priceCurrency":"EUR","offers":[{"price":7}]}}`,
			[]Offer{{Price: "5", Currency: "EUR", Role: Lowest}, {Price: "9", Currency: "EUR", Role: Highest}, {Price: "7", Currency: "EUR"}},
		},
		"variants": {
			`{"@type":"ProductGroup","hasVariant":[{"@type":"Product","name":"Red","sku":"R","offers":{"price":5,"url":"?v=1"}},
			{"@type":"Product","name":"Blue","offers":{"availability":{"@id":"schema:OutOfStock"}}}]}`,
			[]Offer{{Price: "5", Name: "Red", SKU: "R", URL: "?v=1"}, {Name: "Blue", Availability: "outofstock"}},
		},
		"specifications": {
			`{"@type":"Product","offers":{"availability":"https://schema.org/InStock","priceSpecification":[{"price":5},
			{"price":8,"priceType":"https://schema.org/ListPrice"},{"price":50,"referenceQuantity":{"value":1}}]}}`,
			[]Offer{
				{Price: "5", Availability: "instock"}, {Price: "8", Availability: "instock", Role: Former},
				{Price: "50", Availability: "instock", Role: PerUnit},
			},
		},
		"anything offered":    {`{"@type":"Course","offers":{"price":5}}`, []Offer{{Price: "5"}}},
		"stray":               {`{"@type":"Offer","price":5}`, []Offer{{Price: "5"}}},
		"object of an action": {`{"@type":"BuyAction","object":{"@type":"Product","offers":{"price":5}}}`, []Offer{{Price: "5"}}},
		"stray and owner":     {`{"@type":"Product","name":"Mug"} {"price":5}`, []Offer{{Price: "5"}}},
		"item offered":        {`{"@type":"Offer","price":5,"itemOffered":{"@type":"Product","name":"Mug"}}`, []Offer{{Price: "5", Name: "Mug"}}},
		"defined first":       {`{"@type":"Offer","@id":"o","price":5} {"@type":"Product","offers":{"@id":"o"}}`, []Offer{{Price: "5"}}},
	} {
		t.Run(name, func(t *testing.T) {
			got := interpret(c.script).Products
			require.Len(t, got, 1)
			assert.Equal(t, c.want, got[0].Offers)
		})
	}
}

func TestReviews(t *testing.T) {
	got := interpret(`{"@type":"Review","name":"A fine kettle","author":{"name":"Ida"},"publisher":{"name":"Brew Weekly"},
		"reviewRating":{"ratingValue":8.5,"bestRating":10},
		"itemReviewed":{"@type":"Product","name":"Kettle","brand":"Fennor","aggregateRating":{"ratingValue":3}}}`,
		`{"@type":"Product","name":"Mug","aggregateRating":{"ratingValue":3},"review":[{"reviewRating":{"ratingValue":4}},{"author":"Bo"}]}`)
	assert.Equal(t, []Review{
		{Name: "A fine kettle", Author: "Ida", Subject: "Kettle", Brand: "Fennor", Rating: "8.5", BestRating: "10"},
		{Run: 1, Nested: true, Siblings: 1, Subject: "Mug", Rating: "4"},
		{Run: 1, Nested: true, Siblings: 1, Subject: "Mug", Author: "Bo"},
	}, got.Reviews)
	assert.Equal(t, "Brew Weekly", got.Publisher)
}

func TestTrails(t *testing.T) {
	got := interpret(`{"@type":"BreadcrumbList","itemListElement":[{"position":10,"item":{"name":"Kettles"}},{"position":"9","name":"Home"}]}`,
		`{"@type":"v:Breadcrumb","title":"Shop","child":{"@type":"v:Breadcrumb","title":"Mugs"}}`)
	assert.Equal(t, [][]string{{"Home", "Kettles"}, {"Shop", "Mugs"}}, got.Trails)
}

func TestReferencesCannotBlowUp(t *testing.T) {
	got := interpret(fmt.Sprintf(`{"@type":"Product","@id":"p","name":"Mug","brand":{"@id":"p"},"offers":[%s]}`,
		strings.Repeat(`{"@id":"p"},`, 400)))
	require.Len(t, got.Products, 1)
	assert.Equal(t, "Mug", got.Products[0].Name)
}
