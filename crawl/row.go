package crawl

import (
	"context"
	"io"
	"iter"

	"github.com/pageclass/pageclass/internal/parallel"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// Row is the outcome for one input. As JSON it is a line of `pageclass classify`.
// Exactly one of Result, Error and Skipped is set.
type Row struct {
	ID  string `json:"id"`
	URL string `json:"url,omitempty"`
	*pageclass.Result
	Error   string `json:"error,omitempty"`
	Skipped string `json:"skipped,omitempty"`
}

// ExplainedRow is a row with its margins taken apart, as in [pageclass.Explanation].
type ExplainedRow struct {
	Row
	WhyShop   model.Explanation `json:"why_shop,omitzero"`
	WhyReview model.Explanation `json:"why_review,omitzero"`
}

// Classify judges the page.
func (p Page) Classify(c *pageclass.Classifier) Row {
	return p.row(func(body io.Reader) (*pageclass.Result, error) {
		result, err := c.Classify(body, p.Page)
		return &result, err
	})
}

// Explain judges the page and says why.
func (p Page) Explain(c *pageclass.Classifier) (row ExplainedRow) {
	row.Row = p.row(func(body io.Reader) (*pageclass.Result, error) {
		e, err := c.Explain(body, p.Page)
		row.WhyShop, row.WhyReview = e.WhyShop, e.WhyReview
		return &e.Result, err
	})
	return row
}

func (p Page) row(read func(io.Reader) (*pageclass.Result, error)) Row {
	if p.Skipped != "" {
		return Row{ID: p.ID, URL: p.URL, Skipped: p.Skipped}
	}
	body, err := p.Open()
	if err != nil {
		return newRow(p.ID, p.URL, nil, err)
	}
	defer body.Close()
	result, err := read(body)
	return newRow(p.ID, p.URL, result, err)
}

func newRow(id, url string, result *pageclass.Result, err error) Row {
	if err != nil {
		return Row{ID: id, URL: url, Error: err.Error()}
	}
	return Row{ID: id, URL: url, Result: result}
}

// Classify judges pages on all cores and yields their rows in input order.
func Classify(c *pageclass.Classifier, pages iter.Seq[Page]) iter.Seq[Row] {
	return ClassifyContext(context.Background(), c, pages)
}

// ClassifyContext is [Classify] that ends early when ctx is cancelled, which ctx.Err then tells.
func ClassifyContext(ctx context.Context, c *pageclass.Classifier, pages iter.Seq[Page]) iter.Seq[Row] {
	return MapContext(ctx, pages, func(p Page) Row { return p.Classify(c) })
}

// Map calls f for each page on all cores. It yields the results in input
// order, each as soon as it is ready, without waiting for more input.
//
// Breaking out of the loop does not wait for input either. A read that is under way, and
// a call of f that is reading a large page from it, end when the stream gives more or is closed.
func Map[T any](pages iter.Seq[Page], f func(Page) T) iter.Seq[T] {
	return MapContext(context.Background(), pages, f)
}

// MapContext is [Map] that ends early when ctx is cancelled, which ctx.Err then tells.
func MapContext[T any](ctx context.Context, pages iter.Seq[Page], f func(Page) T) iter.Seq[T] {
	jobs := func(yield func(func() T) bool) {
		for p := range pages {
			job := func() T { return f(p) }
			if p.bulky {
				result := job()
				job = func() T { return result }
			}
			if !yield(job) {
				return
			}
		}
	}
	return parallel.MapContext(ctx, jobs, func(job func() T) T { return job() })
}
