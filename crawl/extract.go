package crawl

import (
	"context"
	"io"
	"iter"

	"github.com/pageclass/pageclass/pageclass"
)

// ExtractRow is a row with the facts of its page, as in [pageclass.Extraction].
// As JSON it is a line of `pageclass extract`.
type ExtractRow struct {
	Row
	Title     string `json:"title,omitempty"`
	Canonical string `json:"canonical,omitempty"`
	// Product is nil unless the page sells or reviews one product.
	Product *pageclass.Product `json:"product,omitempty"`
}

// Extract judges the page and finds its facts. The page's Kind, if set, chooses which are sought; that of its Notes never does.
func (p Page) Extract(c *pageclass.Classifier) (row ExtractRow) {
	row.Row = p.row(func(body io.Reader) (pageclass.Result, error) {
		e, err := c.Extract(body, p.Page)
		row.Title, row.Canonical, row.Product = e.Title, e.Canonical, e.Product
		return e.Result, err
	})
	return row
}

// Extract is [Classify] with the facts of each page.
func Extract(c *pageclass.Classifier, pages iter.Seq[Page]) iter.Seq[ExtractRow] {
	return ExtractContext(context.Background(), c, pages)
}

// ExtractContext is [Extract] that ends early when ctx is cancelled, which ctx.Err then tells.
func ExtractContext(ctx context.Context, c *pageclass.Classifier, pages iter.Seq[Page]) iter.Seq[ExtractRow] {
	return MapContext(ctx, pages, func(p Page) ExtractRow { return p.Extract(c) })
}

// WriteJSON is as [Row.WriteJSON].
func (r ExtractRow) WriteJSON(w io.Writer) error {
	out := ExplainedRow{Row: r.Row}.output()
	out.Title, out.Canonical = r.Title, r.Canonical
	if r.Product != nil {
		out.Product = &outputProduct{*r.Product, unlessZero(&r.Product.Rating)}
	}
	return writeLine(w, out, r.Kept)
}

// MarshalJSON is as [Row.MarshalJSON].
func (r ExtractRow) MarshalJSON() ([]byte, error) { return marshal(r.WriteJSON) }

// outputProduct hides the product's rating behind one that can be left out.
type outputProduct struct {
	pageclass.Product
	Rating *pageclass.Rating `json:"rating,omitempty"`
}
