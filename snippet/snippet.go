// Package snippet finds product reviews from a search snippet alone, in English
// and Russian: for those who have a results page or a crawl frontier, and no page bodies.
//
// Results are those of package pageclass. The label is Review or Other, and only
// the review score is set.
package snippet

import (
	"cmp"
	_ "embed"
	"errors"
	"sync"

	"github.com/pageclass/pageclass/internal/fields"
	"github.com/pageclass/pageclass/internal/limit"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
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

// ErrEmpty is the error for a snippet without a word.
var ErrEmpty = errors.New("nothing to judge: the snippet has no word in its title, URL or summary")

// Classify judges a snippet with the embedded model. It is safe for concurrent use.
func Classify(s Snippet) (pageclass.Result, error) {
	c, err := defaultClassifier()
	if err != nil {
		return pageclass.Result{}, err
	}
	return c.Classify(s)
}

//go:embed default.model
var embeddedFile string

var defaultClassifier = sync.OnceValues(func() (*Classifier, error) { return New(Options{}) })

// Options configure a [Classifier]. The zero value gives what [Classify] does.
type Options struct {
	// Model replaces the embedded model.
	Model *model.Model
	// Share is that of reviews among the caller's snippets. It, Precision and
	// Threshold work as their namesakes in [pageclass.Options] do.
	Share, Precision, Threshold float64
	// MaxSize is the most bytes in all the fields of a snippet. Zero means [DefaultMaxSize].
	MaxSize int
}

// DefaultMaxSize is the default limit. Past it, the error wraps [pageclass.ErrTooLarge].
const DefaultMaxSize = 1 << 20

// Classifier judges snippets. One serves any number of goroutines.
type Classifier struct {
	model      *model.Model
	scorer     *linear.Scorer
	rule       linear.Rule
	maxSize    int
	extractors sync.Pool
}

// New returns a Classifier. Loading a model takes milliseconds, so make one and keep it.
func New(o Options) (c *Classifier, err error) {
	c = &Classifier{model: o.Model, maxSize: cmp.Or(o.MaxSize, DefaultMaxSize)}
	if c.model == nil {
		if c.model, err = model.Parse(embeddedFile); err != nil {
			return nil, err
		}
	}
	var dictionary *terms.Dictionary
	if c.scorer, dictionary, err = fields.ModelSchema.Load(c.model); err != nil {
		return nil, err
	}
	c.extractors.New = func() any { return fields.NewExtractor(dictionary, c.scorer.Zones()) }
	c.rule, err = linear.NewRule(c.model.Spec().Classes[0], linear.Preference{Threshold: o.Threshold, Share: o.Share, Precision: o.Precision})
	if err != nil {
		return nil, err
	}
	return c, nil
}

// Model returns the model in use.
func (c *Classifier) Model() *model.Model { return c.model }

// Classify judges a snippet.
func (c *Classifier) Classify(s Snippet) (pageclass.Result, error) {
	e, err := c.judge(s, false)
	return e.Result, err
}

// Explain is Classify with the features that pushed the snippet each way.
func (c *Classifier) Explain(s Snippet) (pageclass.Explanation, error) { return c.judge(s, true) }

func (c *Classifier) judge(s Snippet, explain bool) (e pageclass.Explanation, err error) {
	size := len(s.Title) + len(s.URL) + len(s.Summary)
	for _, similar := range s.Similar {
		size += len(similar)
	}
	if size > c.maxSize {
		return e, limit.Error("snippet", int64(c.maxSize))
	}

	x := c.extractors.Get().(*fields.Extractor)
	defer c.extractors.Put(x)
	counts, ok := x.Read(s.Title, s.URL, s.Summary, s.Similar)
	if !ok {
		return e, ErrEmpty
	}
	e.Review, e.Model = c.rule.Score(c.scorer.Margins(counts)[0]), c.model.ID()
	e.Label = pageclass.LabelOf(e.Shop, e.Review)
	if explain {
		e.WhyReview = c.scorer.Explain(counts, 0)
	}
	return e, nil
}
