package collyclass

import (
	"strings"

	"github.com/gocolly/colly/v2"
	"golang.org/x/net/html/charset"
)

const (
	contentType = "Content-Type"
	utf8Name    = "utf-8"

	// postponedMark keeps colly from converting a body: it leaves alone any whose Content-Type has "utf8" in it.
	postponedMark = "; pageclass-converts-to=utf8"
)

func htmlIn(encoding string) string { return "text/html; charset=" + encoding }

// namesCharset is colly's own test for converting a body.
func namesCharset(r *colly.Response) bool {
	return strings.Contains(strings.ToLower(r.Headers.Get(contentType)), "charset")
}

// postponeConversion keeps the body as it was sent. colly's conversion cannot be undone, hides a
// label that is wrong, and guesses windows-1252 under one that it does not know, such as "none".
func postponeConversion(r *colly.Response) {
	if namesCharset(r) && r.Request.ResponseCharacterEncoding == "" {
		restoreContentType(r) // a response from colly's cache is marked already
		r.Headers.Set(contentType, r.Headers.Get(contentType)+postponedMark)
	}
}

// restoreContentType takes the mark off, and reports whether the conversion was postponed.
func restoreContentType(r *colly.Response) bool {
	sent, marked := strings.CutSuffix(r.Headers.Get(contentType), postponedMark)
	if marked {
		r.Headers.Set(contentType, sent)
	}
	return marked && r.Request.ResponseCharacterEncoding == ""
}

// convert gives later callbacks the UTF-8 that they expect of colly, and returns the body's encoding from
// now on. readAs is the encoding that the classifier read the page in, if it did.
func convert(r *colly.Response, readAs string) string {
	declared := r.Headers.Get(contentType)
	if readAs != "" {
		declared = htmlIn(readAs)
	}
	if encoding, name, _ := charset.DetermineEncoding(r.Body, declared); name != utf8Name {
		r.Body, _ = encoding.NewDecoder().Bytes(r.Body) // the decoders replace what they cannot read
	}
	return utf8Name
}
