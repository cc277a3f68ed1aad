package bleveclass_test

import (
	"testing"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search/query"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/integrations/search/bleveclass"
	"github.com/pageclass/pageclass/pageclass"
)

func TestFactsCanBeSearched(t *testing.T) {
	mapping := bleve.NewIndexMapping()
	mapping.DefaultMapping = bleve.NewDocumentStaticMapping()
	bleveclass.AddFactsTo(mapping.DefaultMapping)
	index, err := bleve.NewMemOnly(mapping)
	require.NoError(t, err)
	defer index.Close()
	for id, product := range map[string]*pageclass.Product{
		"offer":  {Name: "H2 Headphones", Brand: "Quillon", Category: "Audio", Price: "39.00", Currency: "USD", Availability: "in_stock"},
		"review": {Name: "Quillon H-2", Rating: pageclass.Rating{Value: 4, Best: 5}},
		"dearer": {Name: "Quillon H3", Price: "120", Currency: "EUR"},
		"none":   nil,
	} {
		require.NoError(t, index.Index(id, struct{ bleveclass.Facts }{bleveclass.FactsOf(product)}))
	}

	for q, want := range map[query.Query][]string{
		bleveclass.About("quillonh2"):                              {"offer", "review"},
		bleveclass.About(""):                                       nil,
		bleve.NewQueryStringQuery("product_amount:<50"):            {"offer"},
		bleve.NewQueryStringQuery("product_rating:<=0.8"):          {"review"},
		bleve.NewQueryStringQuery("product_currency:EUR"):          {"dearer"},
		bleve.NewQueryStringQuery(`product_price:"39.00"`):         {"offer"},
		bleve.NewQueryStringQuery("product_availability:in_stock"): {"offer"},
		bleve.NewQueryStringQuery("+quillon +audio +headphones"):   {"offer"},
		bleve.NewQueryStringQuery("in_stock"):                      nil,
	} {
		found, err := index.Search(bleve.NewSearchRequest(q))
		require.NoError(t, err)
		var ids []string
		for _, hit := range found.Hits {
			ids = append(ids, hit.ID)
		}
		assert.ElementsMatch(t, want, ids, "%+v", q)
	}
}
