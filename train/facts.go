package train

import (
	"io"
	"iter"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/labelled"
	"github.com/pageclass/pageclass/pageclass"
)

// Facts is what pages truly state of their products. Give it to [ReadPages] in [PageOptions], or to [EvaluateFacts].
type Facts = labelled.Facts

// ReadFacts reads JSON Lines with a row for each page that has facts:
//
//	{"id": "a1", "name": ["Tarnwick steel kettle"], "price": ["39.00"], "gtin": [], "sku": null}
//
// A field lists the acceptable answers. An empty list means that the page states none, and a null or missing field is
// not scored. A bad row is left out, and is among the failures of each training or evaluation that uses the facts.
func ReadFacts(r io.Reader) (*Facts, error) { return labelled.ReadFacts(r) }

// EvaluateFacts is [EvaluatePages] that also scores what the classifier extracts, unless facts is nil.
// The report's TallyFact gives the figures of each field.
func EvaluateFacts(classifier *pageclass.Classifier, pages iter.Seq[crawl.Page], facts *Facts) (*Report, error) {
	return labelled.EvaluateFacts(classifier, pages, facts)
}
