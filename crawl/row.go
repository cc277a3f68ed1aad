package crawl

import (
	"bytes"
	"context"
	"io"
	"iter"
	"strings"

	"github.com/pageclass/pageclass/internal/limit"
	"github.com/pageclass/pageclass/internal/parallel"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// Row is the outcome for one input. As JSON it is a line of `pageclass classify`.
// Where Error or Skipped is set the Result is zero, so its Label is Unknown.
// An ID past 64 KiB is cut, and such a URL is left out.
type Row struct {
	ID  string `json:"id"`
	URL string `json:"url,omitempty"`
	pageclass.Result
	Error   string `json:"error,omitempty"`
	Skipped string `json:"skipped,omitempty"`
	// Kept has the fields of the input row that [Reader.Keep] names.
	Kept  Fields `json:"-"`
	Place Place  `json:"-"`
}

func (r Row) wasRead() bool { return r.Error == "" && r.Skipped == "" }

// ExplainedRow is a row with its margins taken apart, as in [pageclass.Explanation].
type ExplainedRow struct {
	Row
	WhyShop   model.Explanation `json:"why_shop,omitzero"`
	WhyReview model.Explanation `json:"why_review,omitzero"`
	// WhyProduct has each fact of the page's product, if it has one.
	WhyProduct []pageclass.FactExplanation `json:"why_product,omitempty"`
}

// Classify judges the page.
func (p Page) Classify(c *pageclass.Classifier) Row {
	return p.row(func(body io.Reader) (pageclass.Result, error) {
		return c.Classify(body, p.Page)
	})
}

// Explain judges the page and says why, also of its product's facts. It holds the page in memory, to read it again for those.
func (p Page) Explain(c *pageclass.Classifier) (row ExplainedRow) {
	row.Row = p.row(func(body io.Reader) (pageclass.Result, error) {
		var seen bytes.Buffer // bounded by the classifier's limit
		e, err := c.Explain(io.TeeReader(body, &seen), p.Page)
		if err != nil {
			return e.Result, err
		}
		if p.Kind != "" || e.Label == pageclass.Shop || e.Label == pageclass.Review { // no other page has facts
			row.WhyProduct, err = c.ExplainFacts(io.MultiReader(&seen, body), p.Page)
		}
		if err == nil {
			row.WhyShop, row.WhyReview = e.WhyShop, e.WhyReview
		}
		return e.Result, err
	})
	return row
}

func (p Page) row(read func(io.Reader) (pageclass.Result, error)) Row {
	row := p.outcome(read)
	row.Kept, row.Place = p.Kept, p.Place
	return row
}

func (p Page) outcome(read func(io.Reader) (pageclass.Result, error)) Row {
	if p.Skipped != "" {
		row := newRow(p.ID, p.URL, pageclass.Result{}, nil)
		row.Skipped = p.Skipped
		return row
	}
	content, err := p.Open()
	if err != nil {
		return newRow(p.ID, p.URL, pageclass.Result{}, err)
	}
	defer content.Close()
	result, err := read(unwrapped(content))
	if cause, advice, _ := strings.Cut(result.Reason, "; "); p.isText && asksForCharset(advice) {
		result.Reason = cause + `; the row's "html" is garbled already, so give the page's own bytes by "path"`
	}
	return newRow(p.ID, p.URL, result, err)
}

// unwrapped lets the classifier see a page that is in memory, which it reads in place.
func unwrapped(content io.Reader) io.Reader {
	if b, ok := content.(*body); ok {
		return b.Reader
	}
	return content
}

func asksForCharset(advice string) bool {
	return strings.Contains(advice, "charset") || strings.Contains(advice, "content type")
}

// maxEchoed is the most of any one field that a row repeats, so that waiting rows stay small.
const maxEchoed = limit.DefaultURLSize

func clipped[Text ~string](text Text) string {
	if len(text) <= maxEchoed {
		return string(text)
	}
	return strings.Clone(strings.ToValidUTF8(string(text[:maxEchoed]), ""))
}

func newRow(id, url string, result pageclass.Result, err error) Row {
	if len(url) > maxEchoed {
		url = ""
	}
	if err != nil {
		return Row{ID: clipped(id), URL: url, Error: clipped(err.Error())}
	}
	return Row{ID: clipped(id), URL: url, Result: result}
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
	return func(yield func(T) bool) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		jobs := func(queue func(func() T) bool) {
			for p := range pages {
				job := func() T { return f(p) }
				if p.bulky && ctx.Err() == nil {
					result := job()
					job = func() T { return result }
				}
				if !queue(job) {
					return
				}
			}
		}
		parallel.MapContext(ctx, jobs, func(job func() T) T { return job() })(yield)
	}
}
