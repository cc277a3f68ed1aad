package labelled

import (
	"bytes"
	"io"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/facts"
	"github.com/pageclass/pageclass/pageclass"
)

const productHint pageclass.Kind = "product"

// extract judges the page of a case with no hint. If it has the facts of a product page, it reads it again with the hint.
func (f *Facts) extract(c *pageclass.Classifier, page io.Reader, about pageclass.Page, known evaluate.Case) (v evaluate.Verdict, err error) {
	v.Facts.Truth = f.truthOf(known.ID, known.Truth)
	isProduct := v.Facts.Truth != nil && known.Truth != pageclass.Review
	first, again := page, new(bytes.Buffer)
	if isProduct {
		first = io.TeeReader(page, again)
	}
	about.Kind = ""
	found, err := c.Extract(first, about)
	if err != nil {
		return v, err
	}
	v.Result, v.Facts.GotPrice = found.Result, found.Product != nil && found.Product.Price != ""
	if isProduct {
		about.Kind = productHint
		found, err = c.Extract(io.MultiReader(again, page), about)
	}
	if isProduct || found.Label == pageclass.Review {
		v.Facts.Answers = facts.ValuesOf(found.Product, evaluate.FactFields(known.Truth))
	}
	return v, err
}
