// Package snippet finds product reviews from a search snippet alone:
// for those who have a results page or a crawl frontier, and no page bodies.
//
// Results are those of package pageclass. The label is Review or Other, and only
// the review score is set. Lang is empty if the snippet's words do not tell.
package snippet

import (
	"cmp"
	_ "embed"
	"errors"
	"sync"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/limit"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/model"
)

// Snippet is a search result as an engine shows it: highlights, character references,
// an ellipsis and a URL with no scheme are all fine. Any one field is enough.
type Snippet struct {
	Title   string `json:"title"`
	URL     string `json:"url"`
	Summary string `json:"summary"`
	// Similar are the titles and summaries of similar pages. Only a model trained with them reads them.
	Similar []string `json:"similar,omitempty"`
}

// Result is the judgement of a snippet. It is the same type as that of a page.
type Result = result.Result

// Explanation is a Result with WhyReview, which takes its margin apart.
type Explanation = result.Explanation

// The labels of a snippet, which are those of package pageclass.
const (
	Other  = result.Other
	Review = result.Review
)

// ErrTooLarge is wrapped by the error for a snippet past the limit. It is that of package pageclass.
var ErrTooLarge = limit.ErrExceeded

// ErrEmpty is the error for a snippet without a word.
var ErrEmpty = errors.New("nothing to judge: the snippet has no word in its title, URL or summary")

// Classify judges a snippet with the embedded model. It is safe for concurrent use.
func Classify(s Snippet) (Result, error) {
	c, err := defaultClassifier()
	if err != nil {
		return Result{}, err
	}
	return c.Classify(s)
}

//go:generate go run ../internal/compile default.model default.tables

var (
	//go:embed default.model
	embeddedFile string
	//go:embed default.tables
	embeddedTables []byte

	embeddedModel = linear.Embedded(embeddedFile)
)

var defaultClassifier = sync.OnceValues(func() (*Classifier, error) { return New(Options{}) })

// ZeroThreshold is the threshold in [Options] under which any positive margin matches.
const ZeroThreshold = linear.ZeroThreshold

// Options configure a [Classifier]. The zero value gives what [Classify] does.
type Options struct {
	// Model replaces the embedded model.
	Model *model.Model
	// Share is that of reviews among the caller's snippets. It, Precision and
	// Threshold work as their namesakes in pageclass.Options do. For a margin of zero, use [ZeroThreshold].
	Share, Precision, Threshold float64
	// MaxSize is the most bytes in all the fields of a snippet. Zero means [DefaultMaxSize].
	MaxSize int
}

// DefaultMaxSize is the default limit. Past it, the error wraps [ErrTooLarge].
const DefaultMaxSize = 1 << 20

// Classifier judges snippets. One serves any number of goroutines.
type Classifier struct {
	model      *model.Model // nil for the embedded one
	compiled   *linear.Compiled
	rule       linear.Rule
	maxSize    int
	workspaces sync.Pool
}

// workspace is all the memory that one snippet needs.
type workspace struct {
	counter *counts.SnippetCounter
	scorer  *linear.Scorer
}

// New returns a Classifier. A model of one's own takes a moment to prepare, so make one and keep it.
func New(o Options) (c *Classifier, err error) {
	c = &Classifier{model: o.Model, maxSize: cmp.Or(o.MaxSize, DefaultMaxSize)}
	if c.model == nil {
		c.compiled, err = counts.SnippetSchema.Open(embeddedTables)
	} else {
		c.compiled, err = counts.SnippetSchema.Compile(c.model)
	}
	if err != nil {
		return nil, err
	}
	if c.rule, err = c.compiled.NewRule(false, linear.Preference{Threshold: o.Threshold, Share: o.Share, Precision: o.Precision}); err != nil {
		return nil, err
	}
	return c, nil
}

// Model returns the model in use.
func (c *Classifier) Model() *model.Model {
	if c.model == nil {
		return embeddedModel()
	}
	return c.model
}

// Classify judges a snippet.
func (c *Classifier) Classify(s Snippet) (Result, error) {
	e, err := c.judge(s, false)
	return e.Result, err
}

// Explain is Classify with the features that pushed the snippet each way.
func (c *Classifier) Explain(s Snippet) (Explanation, error) { return c.judge(s, true) }

func (c *Classifier) judge(s Snippet, explain bool) (e Explanation, err error) {
	size := len(s.Title) + len(s.URL) + len(s.Summary)
	for _, similar := range s.Similar {
		size += len(similar)
	}
	if size > c.maxSize {
		return e, limit.Error("snippet", int64(c.maxSize))
	}

	w, ok := c.workspaces.Get().(*workspace)
	if !ok {
		w = &workspace{counts.NewSnippetCounter(&c.compiled.Lexicon, c.compiled.HasZone), c.compiled.NewScorer()}
	}
	defer c.workspaces.Put(w)
	found, ok := w.counter.Read(s.Title, s.URL, s.Summary, s.Similar)
	if !ok {
		return e, ErrEmpty
	}
	e.Result = c.rule.Judge(w.scorer, found)
	e.Lang = w.counter.Language().String()
	if explain {
		e = c.rule.Explain(w.scorer, found, e.Result)
	}
	return e, nil
}
