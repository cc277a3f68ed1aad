package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

func (o outcome) extracted(t *testing.T) (row crawl.ExtractRow) {
	t.Helper()
	require.Equal(t, exitOK, o.status, o.err)
	require.NoError(t, json.Unmarshal([]byte(o.out), &row))
	return row
}

func TestExtractAddsToTheRowsOfClassify(t *testing.T) {
	args := []string{"--only=shop,review", "--shop-share=0.1", fixtureFolder, "missing.html"}
	want, got := runWith("", append([]string{"classify"}, args...)...), runWith("", append([]string{"extract"}, args...)...)
	assert.Equal(t, exitFailure, got.status)
	assert.Equal(t, want.err, got.err)
	assert.Equal(t, want.rows(t), got.rows(t))
}

func TestExtractFindsOffersAndRatings(t *testing.T) {
	shop := runWith("", "extract", testpages.Fixture(t, "shop-en-product").Path).extracted(t)
	assert.Equal(t, "Tarnwick Pour 0.9 L Gooseneck Kettle | Copper Larder", shop.Title)
	assert.Equal(t, "https://copperlarder.example/products/tarnwick-pour", shop.Canonical)
	require.NotNil(t, shop.Product)
	assert.Equal(t, "Tarnwick Pour 0.9 L Gooseneck Kettle", shop.Product.Name)
	assert.Equal(t, "79.00 USD", shop.Product.Price+" "+shop.Product.Currency)

	review := runWith("", "extract", testpages.Fixture(t, "review-en-single").Path)
	assert.Contains(t, review.out, `"product":{"name":"Ossian Hush 2"`)
	assert.Contains(t, review.out, `"rating":{"value":8,"best":10}}}`)
}

func TestOnlyTheFlagIsAHint(t *testing.T) {
	p := testpages.Fixture(t, "shop-en-product")
	row := fmt.Sprintf(`{"kind":"product","html":%q}`, p.HTML)
	const noShops = "--shop-threshold=100"
	plain, hinted := runWith(row, "extract", noShops, "-").extracted(t), runWith(row, "extract", noShops, "--kind=product", "-").extracted(t)
	assert.Nil(t, plain.Product)
	require.NotNil(t, hinted.Product)
	assert.Equal(t, "79.00", hinted.Product.Price)
	assert.Equal(t, plain.Row, hinted.Row, "the label and the kind stay the classifier's own")

	assert.Empty(t, runWith(row, "explain", noShops, "-").rows(t)[0].WhyProduct)
	assert.NotEmpty(t, runWith(row, "explain", noShops, "--kind=product", "-").rows(t)[0].WhyProduct)
}

func TestKindThatCannotHelpIsRefused(t *testing.T) {
	for _, command := range []string{"extract", "explain"} {
		assertRefused(t, runWith("", command, "--kind=listing", "-"), "use product, single or software")
	}
	assertRefused(t, runWith("", "explain", "--snippets", "--kind=single", "-"), "--kind has no effect on snippets")
}

func TestExplainGivesTheFactsOfExtract(t *testing.T) {
	p := testpages.Fixture(t, "shop-en-product")
	record := string(p.Response("", p.HTML)) // which can be opened only once
	facts := runWith(record, "explain", "--top=1", "-").rows(t)[0].WhyProduct
	i := slices.IndexFunc(facts, func(f pageclass.FactExplanation) bool { return f.Field == "price" })
	require.GreaterOrEqual(t, i, 0)
	assert.Equal(t, runWith(record, "extract", "-").extracted(t).Product.Price, facts[i].Value)
	assert.NotEmpty(t, facts[i].Contributions)
	assert.LessOrEqual(t, len(facts[i].Contributions), 3)
}

func TestFactsOnATerminal(t *testing.T) {
	row := crawl.Row{ID: "a", Result: pageclass.Result{Label: pageclass.Shop}}
	var table, explanation strings.Builder
	product := &pageclass.Product{Name: "H2\x1b[2J", Price: "39.00", Currency: "USD", Rating: pageclass.Rating{Value: 8.5, Best: 10}}
	require.NoError(t, writeFacts(crawl.ExtractRow{Row: row, Title: "a\nb", Product: product}, &table))
	_, facts, _ := strings.Cut(table.String(), "\n")
	assert.Equal(t, "  title         a�b\n  name          H2�[2J\n  price         39.00 USD\n  rating        8.5/10\n", facts)

	why := pageclass.FactExplanation{Field: "name", Value: product.Name, Score: 1.5, Contributions: []model.Contribution{{Feature: "headline", Value: 1.5}}}
	require.NoError(t, writeExplanation(crawl.ExplainedRow{Row: row, WhyProduct: []pageclass.FactExplanation{why}}, &explanation))
	assert.Equal(t, "a: shop\n\n  +1.500  name: H2�[2J\n    +1.500  headline\n\n", explanation.String())
}
