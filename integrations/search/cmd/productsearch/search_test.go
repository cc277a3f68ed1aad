package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/integrations/search/bleveclass"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/pageclass"
)

func TestOffersAndReviewsMeetUnderTheirProduct(t *testing.T) {
	index, err := newIndex(filepath.Join(t.TempDir(), "index"))
	require.NoError(t, err)
	defer index.Close()
	add := func(id, class, text string, product *pageclass.Product) {
		fields := bleveclass.Fields{Class: class, ShopProbability: 0.9, ReviewProbability: 0.7}
		require.NoError(t, index.Index(id, document{"t", text, fields, bleveclass.FactsOf(product)}))
	}
	// A longer text matches worse, which fixes the order.
	add("a", "shop", "zorblax", &pageclass.Product{Name: "Quillon H2\x1b Headphones", Price: "39.00", Currency: "USD", Availability: "in_stock"})
	add("b", "shop", "zorblax catalog", nil)
	add("c", "shop", "zorblax cheap offer", &pageclass.Product{Name: "H2", Brand: "Quillon", Price: "35", Currency: "EUR"})
	add("d", "review", "unrelated", &pageclass.Product{Name: "Quillon H-2", Rating: pageclass.Rating{Value: 4, Best: 5}})
	add("e", "review", "zorblax", &pageclass.Product{Name: "Quillon H2 Pro"})

	var out strings.Builder
	require.NoError(t, answer(&out, index, "zorblax"))
	assert.Equal(t, `To buy (3)
  "Quillon H2\x1b Headphones"
    offer  0.90 "a" "t" 39.00 USD in_stock
    offer  0.90 "c" "t" 35 EUR
    review 0.70 "d" "t" rated 80%
  0.90 "b" "t"
To find out (1)
  0.70 "e" "t"
`, out.String())
}

func TestCrawlIndexesTheFacts(t *testing.T) {
	fixture := func(id string) string {
		return strings.NewReplacer("Tarnwick Pour 0.9 L Gooseneck Kettle", "Ossian Hush 2 Headphones", "Tarnwick", "Ossian", " href=", " data-href=").
			Replace(string(testpages.Fixture(t, id).HTML))
	}
	found, _, err := web{
		"shop.test/":       linksTo("/offer", "/review"),
		"shop.test/offer":  fixture("shop-en-product"),
		"shop.test/review": fixture("review-en-single"),
	}.crawl(t, "http://shop.test", "hush")
	require.NoError(t, err)
	assert.Regexp(t, `offer .*/offer" .* 79\.00 USD in_stock\n +review .*/review"`, found)
}
