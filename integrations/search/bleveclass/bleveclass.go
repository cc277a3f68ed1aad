// Package bleveclass puts the class of a page, and the facts of its product, into a Bleve index.
//
// Embed [Fields] in the document type, and call [AddTo] on its mapping. For the facts, do the same with [Facts] and [AddFactsTo].
package bleveclass

import (
	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/mapping"
	"github.com/blevesearch/bleve/v2/search/query"

	"github.com/pageclass/pageclass/pageclass"
)

// Fields are what a document keeps of a result. The model's id tells which documents to index again after a retraining.
type Fields struct {
	Class             string  `json:"class"`
	ShopProbability   float64 `json:"shop_probability"`
	ReviewProbability float64 `json:"review_probability"`
	Model             string  `json:"class_model"`
}

// FieldsOf returns the fields of a result.
func FieldsOf(r pageclass.Result) Fields {
	return Fields{Class: r.Label.String(), ShopProbability: r.Shop.Probability, ReviewProbability: r.Review.Probability, Model: r.Model}
}

// AddTo maps the fields. They stay out of the default search field, or a query for "shop" would find every shop.
func AddTo(document *mapping.DocumentMapping) {
	addAt(document, outOfDefault(bleve.NewKeywordFieldMapping()), "class", "class_model")
	addAt(document, outOfDefault(bleve.NewNumericFieldMapping()), "shop_probability", "review_probability")
}

func addAt(document *mapping.DocumentMapping, field *mapping.FieldMapping, names ...string) {
	for _, name := range names {
		document.AddFieldMappingsAt(name, field)
	}
}

func outOfDefault(field *mapping.FieldMapping) *mapping.FieldMapping {
	field.IncludeInAll = false
	return field
}

// Only narrows a query to the pages with a label.
func Only(label pageclass.Label, q query.Query) query.Query {
	class := bleve.NewTermQuery(label.String())
	class.SetField("class")
	return bleve.NewConjunctionQuery(q, class)
}
