// Package pageclass tells whether a web page is a shop, a product review or
// something else, and what kind of page it is, in one streaming pass over its HTML.
// It has word lists for 13 languages, and its defaults suit the open web.
//
// [Classify] uses the embedded model and needs no set-up. A [Classifier] offers
// the same with a model, mode, thresholds or limits of one's own, takes pages
// that golang.org/x/net/html has already read, and explains its results.
//
// Errors are for I/O, limits and bad models. Bad HTML is never an error: a page
// that cannot be judged is [Unknown], with a reason.
package pageclass

import (
	"io"
	"sync"
)

// Classify reads a page from r and judges it with the embedded model. It is safe for concurrent use.
func Classify(r io.Reader, p Page) (Result, error) {
	c, err := defaultClassifier()
	if err != nil {
		return Result{}, err
	}
	return c.Classify(r, p)
}

// Extract is [Classify] that also finds the page's title, its canonical URL, and the product that it sells or reviews.
func Extract(r io.Reader, p Page) (Extraction, error) {
	c, err := defaultClassifier()
	if err != nil {
		return Extraction{}, err
	}
	return c.Extract(r, p)
}

var defaultClassifier = sync.OnceValues(func() (*Classifier, error) { return New(Options{}) })
