package crawl_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/pageclass"
)

func TestExtractRowLeavesOutWhatIsNotFound(t *testing.T) {
	read := crawl.Row{ID: "a", Result: pageclass.Result{Label: pageclass.Shop}}
	for want, row := range map[string]crawl.ExtractRow{
		`{"id":"a","error":"cut"}`:  {Row: crawl.Row{ID: "a", Error: "cut"}},
		`{"id":"a","label":"shop"}`: {Row: read},
		`{"id":"a","label":"shop","title":"<\u009b>","canonical":"c","product":{"name":"H2","price":"39.00"}}`: {
			Row: read, Title: "<\u009b>", Canonical: "c", Product: &pageclass.Product{Name: "H2", Price: "39.00"},
		},
		`{"id":"a","label":"shop","product":{"rating":{"value":0,"best":10}}}`: {
			Row: read, Product: &pageclass.Product{Rating: pageclass.Rating{Best: 10}},
		},
	} {
		var line strings.Builder
		require.NoError(t, row.WriteJSON(&line))
		assert.Equal(t, want+"\n", line.String())
		marshalled, err := json.Marshal(row)
		require.NoError(t, err)
		assert.JSONEq(t, want, string(marshalled))
	}
}

// The product is made by reflection, so a field that the output loses fails this test.
func TestProductIsWrittenAsItsTagsSay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		product := rapid.Make[pageclass.Product]().Draw(t, "product")
		want, err := json.Marshal(product)
		require.NoError(t, err)
		got, err := json.Marshal(crawl.ExtractRow{Product: &product})
		require.NoError(t, err)
		assert.JSONEq(t, `{"id":"","label":"unknown","product":`+string(want)+`}`, string(got))
	})
}

func TestExtractGoesOnAfterAFailure(t *testing.T) {
	pages := crawl.Reader{}.Files("missing.html", testpages.Fixture(t, "shop-en-product").Path)
	rows := slices.Collect(crawl.Extract(classifier(t), pages))
	require.Len(t, rows, 2)
	assert.NotEmpty(t, rows[0].Error)
	require.NotNil(t, rows[1].Product)
	assert.Equal(t, "79.00", rows[1].Product.Price)
}
