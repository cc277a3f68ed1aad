package bleveclass

import (
	"strconv"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/mapping"
	"github.com/blevesearch/bleve/v2/search/query"

	"github.com/pageclass/pageclass/pageclass"
)

// Facts are what a document keeps of a product. A number that is not known is nil, so that no range finds it.
type Facts struct {
	Name     string `json:"product_name"`
	Brand    string `json:"product_brand"`
	Category string `json:"product_category"`
	// Key is [pageclass.Product.Key], which the offers and the reviews of a product share.
	Key string `json:"product_key"`
	// Price is the exact decimal, to show. Amount is the same as a number, to sort and filter by.
	Price        string   `json:"product_price"`
	Amount       *float64 `json:"product_amount"`
	Currency     string   `json:"product_currency"`
	Availability string   `json:"product_availability"`
	// Rating is the reviewer's score as a fraction of the best, so that all scales compare.
	Rating *float64 `json:"product_rating"`
}

// FactsOf returns the facts of a product, and none for nil.
func FactsOf(p *pageclass.Product) Facts {
	if p == nil {
		return Facts{}
	}
	facts := Facts{
		Name: p.Name, Brand: p.Brand, Category: p.Category, Key: p.Key(),
		Price: p.Price, Currency: p.Currency, Availability: string(p.Availability),
	}
	if amount, err := strconv.ParseFloat(p.Price, 64); err == nil {
		facts.Amount = &amount
	}
	if p.Rating.Best > 0 {
		facts.Rating = new(p.Rating.Value / p.Rating.Best)
	}
	return facts
}

// AddFactsTo maps the facts. Only the name, the brand and the category are words of the default search field.
func AddFactsTo(document *mapping.DocumentMapping) {
	addAt(document, bleve.NewTextFieldMapping(), "product_name", "product_brand", "product_category")
	addAt(document, outOfDefault(bleve.NewKeywordFieldMapping()), "product_key", "product_price", "product_currency", "product_availability")
	addAt(document, outOfDefault(bleve.NewNumericFieldMapping()), "product_amount", "product_rating")
}

// About finds the pages whose product has a key. An empty key finds none.
func About(key string) query.Query {
	if key == "" {
		return bleve.NewMatchNoneQuery()
	}
	product := bleve.NewTermQuery(key)
	product.SetField("product_key")
	return product
}
