// Package collyclass classifies the pages that a colly collector fetches.
package collyclass

import (
	"bytes"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/gocolly/colly/v2"

	"github.com/pageclass/pageclass/internal/limit"
	"github.com/pageclass/pageclass/pageclass"
)

// OnPage has collector call f with the judgement of each response that may be a page of HTML,
// which error pages, redirects, parts of pages and answers to HEAD are not. A page that colly cut
// at its MaxBodySize gets an error that wraps [pageclass.ErrTooLarge].
//
// A page is judged on the bytes that were sent, so OnPage takes over colly's conversion of a page
// to UTF-8: call it before adding any OnResponse callback that reads the body. The result's Charset
// is that of the body which f gets.
func OnPage(collector *colly.Collector, c *pageclass.Classifier, f func(*colly.Response, pageclass.Result, error)) {
	classify := func(body io.Reader, page pageclass.Page) (pageclass.Extraction, error) {
		result, err := c.Classify(body, page)
		return pageclass.Extraction{Result: result}, err
	}
	onPage(collector, classify, func(r *colly.Response, e pageclass.Extraction, err error) { f(r, e.Result, err) })
}

// OnExtraction is [OnPage] with the facts of each page. Use one of the two on a collector.
func OnExtraction(collector *colly.Collector, c *pageclass.Classifier, f func(*colly.Response, pageclass.Extraction, error)) {
	onPage(collector, c.Extract, f)
}

type pageReader func(io.Reader, pageclass.Page) (pageclass.Extraction, error)

func onPage(collector *colly.Collector, read pageReader, f func(*colly.Response, pageclass.Extraction, error)) {
	collector.OnResponseHeaders(func(r *colly.Response) {
		if mayBePage(r) {
			postponeConversion(r)
		}
	})
	collector.OnResponse(func(r *colly.Response) {
		postponed := restoreContentType(r)
		if !mayBePage(r) {
			return
		}
		page := pageclass.Page{URL: r.Request.URL.String(), ContentType: r.Headers.Get(contentType)}
		if !postponed && (namesCharset(r) || collector.DetectCharset || r.Request.ResponseCharacterEncoding != "") {
			page.ContentType = htmlIn(utf8Name) // neither the header nor a <meta> describes the body any more
		}
		result, err := readWhole(read, r, page, collector.MaxBodySize)
		if postponed {
			result.Charset = convert(r, result.Charset)
		}
		f(r, result, err)
	})
}

func mayBePage(r *colly.Response) bool {
	isWhole := r.StatusCode == http.StatusOK || r.StatusCode == http.StatusNonAuthoritativeInfo
	mediaType, _, _ := strings.Cut(strings.ToLower(r.Headers.Get(contentType)), ";")
	return isWhole && r.Request.Method != http.MethodHead && (mediaType == "" || strings.Contains(mediaType, "html"))
}

func readWhole(read pageReader, r *colly.Response, page pageclass.Page, maxBodySize int) (pageclass.Extraction, error) {
	if maxBodySize > 0 && isCut(r, maxBodySize) {
		return pageclass.Extraction{}, limit.Error("the page, which colly cut at MaxBodySize,", int64(maxBodySize))
	}
	return read(bytes.NewReader(r.Body), page)
}

// isCut goes by sizes, because colly stops reading at its limit and leaves no sign of it.
func isCut(r *colly.Response, maxBodySize int) bool {
	if sent, err := strconv.Atoi(r.Headers.Get("Content-Length")); err == nil {
		return sent > maxBodySize
	}
	return len(r.Body) >= maxBodySize
}
