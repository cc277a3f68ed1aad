// Package pageclass tells whether a web page is a shop, a product review or
// something else, in English and Russian, in one streaming pass over its HTML.
//
// [Classify] uses the embedded model and needs no set-up. A [Classifier] offers
// the same with a model, mode, thresholds or limits of one's own, takes pages
// that golang.org/x/net/html has already read, and explains its results.
//
// Errors are for I/O, limits and bad models. Bad HTML is never an error: a page
// that cannot be judged is [Unknown], with a reason.
package pageclass

import (
	_ "embed"
	"io"
	"sync"

	"github.com/pageclass/pageclass/model"
)

// Page is what the caller knows about a page besides its HTML. All of it is optional.
type Page struct {
	// URL is the page's address, with or without its scheme.
	URL string
	// ContentType is the HTTP header. Its charset overrides the page's own <meta>, so
	// for a body already converted to UTF-8, pass "text/html; charset=utf-8".
	ContentType string
	// Lang is a language tag such as "ru" or "en-GB". Without it the language is found from the text.
	Lang string
}

// Classify reads a page from r and judges it with the embedded model. It is safe for concurrent use.
func Classify(r io.Reader, p Page) (Result, error) {
	c, err := defaultClassifier()
	if err != nil {
		return Result{}, err
	}
	return c.Classify(r, p)
}

//go:embed default.model
var embeddedFile string

var (
	embeddedEngine = sync.OnceValues(func() (*engine, error) {
		m, err := model.Parse(embeddedFile)
		if err != nil {
			return nil, err
		}
		return newEngine(m)
	})
	defaultClassifier = sync.OnceValues(func() (*Classifier, error) { return New(Options{}) })
)
