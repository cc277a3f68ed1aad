// Package features gives the named features of a web page, for rankers and classifiers of one's own.
//
// They are those that package pageclass weighs, found in the same pass with the built-in
// word lists. No model is linked, so every word of the page is there.
package features

import (
	"cmp"
	"errors"
	"io"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/limit"
	"github.com/pageclass/pageclass/internal/result"
)

// Set is the features of a page with their counts, which stop at 255. A name is a zone and a term, as in
// "title:kettl". A number is a ladder of features that each count once: "count:prices>=1", "count:prices>=2" and so on.
type Set map[string]int

// Page is what the caller knows about a page besides its HTML: URL, ContentType and Lang, all optional.
// It is the same type as in package pageclass.
type Page = result.Page

// ErrTooLarge is wrapped by the error for input past a limit. It is that of package pageclass.
var ErrTooLarge = limit.ErrExceeded

// Read returns the features of the page in r. It is safe for concurrent use.
//
// A page with too little text to be classified still has features. Input
// that is not HTML, or not in the encoding that it declares, is an error.
func Read(r io.Reader, p Page) (Set, error) { return Reader{}.Read(r, p) }

// Reader is [Read] with limits of one's own.
type Reader struct {
	// MaxPageSize is the most bytes read of a page. Zero means 64 MiB.
	MaxPageSize int64
	// MaxURLSize is the most bytes in a URL. Zero means 64 KiB.
	MaxURLSize int
}

// Read is as the function [Read].
func (limits Reader) Read(r io.Reader, p Page) (Set, error) {
	if limits.MaxPageSize < 0 || limits.MaxURLSize < 0 {
		return nil, errors.New("a limit is negative")
	}
	if maxURLSize := cmp.Or(limits.MaxURLSize, limit.DefaultURLSize); len(p.URL) > maxURLSize {
		return nil, limit.Error("URL", int64(maxURLSize))
	}
	w, err := borrow()
	if err != nil {
		return nil, err
	}
	defer w.release()
	doc, err := w.counter.Read(r, p, cmp.Or(limits.MaxPageSize, limit.DefaultPageSize))
	if err != nil {
		return nil, err
	}
	if doc.WhyUnknown != "" && doc.WhyUnknown != counts.TooLittleText {
		return nil, errors.New(doc.WhyUnknown)
	}
	return w.name(doc.Counts), nil
}
