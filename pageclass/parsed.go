package pageclass

import (
	"errors"

	"golang.org/x/net/html"

	"github.com/pageclass/pageclass/internal/skim"
)

// ClassifyTree judges a page that [html.Parse] has read. The tree is already text,
// so p.ContentType is not used.
func (c *Classifier) ClassifyTree(root *html.Node, p Page) (Result, error) {
	feed := c.NewFeed(p)
	if feed.workspace != nil {
		feed.parsed.Tree(root)
	}
	return feed.Result()
}

// Feed judges one page from the tokens of a loop that the caller already runs.
// Call Add with each token in order, then Result once. It is for one goroutine.
type Feed struct {
	classifier *Classifier
	page       Page
	workspace  *workspace // nil once there is an error
	parsed     *skim.Parsed
	err        error
}

// NewFeed starts a page. Tokens are already text, so p.ContentType is not used.
func (c *Classifier) NewFeed(p Page) *Feed {
	f := &Feed{classifier: c, page: p, err: c.checkURL(p)}
	if f.err == nil {
		f.workspace = c.engine.borrow()
		f.parsed = f.workspace.counter.BeginParsed(p)
	}
	return f
}

// Add takes the next token, as [html.Tokenizer.Token] returns it.
func (f *Feed) Add(t html.Token) {
	if f.workspace != nil {
		f.parsed.Token(&t)
	}
}

var errFeedFinished = errors.New("the feed has already given its result")

// Result ends the page and judges it.
func (f *Feed) Result() (Result, error) {
	if f.err != nil {
		return Result{}, f.err
	}
	w := f.workspace
	f.workspace, f.err = nil, errFeedFinished
	defer f.classifier.engine.release(w)
	return f.classifier.judge(w, w.counter.EndParsed(f.page)), nil
}
