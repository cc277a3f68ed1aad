package pageclass

import (
	"errors"

	"golang.org/x/net/html"

	"github.com/pageclass/pageclass/internal/skim"
)

// ClassifyTree judges a page that [html.Parse] has read. The tree is already text,
// so p.ContentType is not used.
func (c *Classifier) ClassifyTree(root *html.Node, p Page) (Result, error) {
	return c.NewFeed(p).addTree(root).Result()
}

// ExtractTree is [Classifier.Extract] for a page that [html.Parse] has read.
func (c *Classifier) ExtractTree(root *html.Node, p Page) (Extraction, error) {
	return c.NewExtractingFeed(p).addTree(root).Extraction()
}

// Feed judges one page from the tokens of a loop that the caller already runs.
// Call Add with each token in order, then Result once. It is for one goroutine.
type Feed struct {
	classifier *Classifier
	page       Page
	extracts   bool
	workspace  *workspace // nil once there is an error
	parsed     *skim.Parsed
	err        error
}

// NewFeed starts a page. Tokens are already text, so p.ContentType is not used.
func (c *Classifier) NewFeed(p Page) *Feed { return c.newFeed(p, false) }

// NewExtractingFeed is [Classifier.NewFeed] for a page whose facts are wanted. End it with [Feed.Extraction].
func (c *Classifier) NewExtractingFeed(p Page) *Feed { return c.newFeed(p, true) }

func (c *Classifier) newFeed(p Page, extracts bool) *Feed {
	f := &Feed{classifier: c, page: p, extracts: extracts, err: c.checkURL(p)}
	w := c.engine.borrow()
	if f.err == nil && extracts {
		f.err = c.beginFacts(w, p)
	}
	if f.err != nil {
		c.engine.release(w)
		return f
	}
	f.workspace, f.parsed = w, w.counter.BeginParsed(p)
	return f
}

func (f *Feed) addTree(root *html.Node) *Feed {
	if f.workspace != nil {
		f.parsed.Tree(root)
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
	defer f.finish()
	return f.classifier.judge(f.workspace, f.workspace.counter.EndParsed(f.page)), nil
}

// Extraction ends a page that [Classifier.NewExtractingFeed] started, and returns its judgement and its facts.
func (f *Feed) Extraction() (Extraction, error) {
	switch {
	case f.err != nil:
		return Extraction{}, f.err
	case !f.extracts:
		return Extraction{}, errors.New("the feed has kept no facts: start it with NewExtractingFeed")
	}
	defer f.finish()
	f.classifier.endFacts(f.workspace, f.page, f.workspace.counter.EndParsed(f.page))
	return f.workspace.extractor.extraction(), nil
}

func (f *Feed) finish() {
	f.classifier.engine.release(f.workspace)
	f.workspace, f.err = nil, errFeedFinished
}
