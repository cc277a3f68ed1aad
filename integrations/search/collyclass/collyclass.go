// Package collyclass classifies the pages that a colly collector fetches.
package collyclass

import (
	"bytes"
	"strings"

	"github.com/gocolly/colly/v2"

	"github.com/pageclass/pageclass/pageclass"
)

// OnPage has collector call f with the judgement of each response that may be HTML.
func OnPage(collector *colly.Collector, c *pageclass.Classifier, f func(*colly.Response, pageclass.Result, error)) {
	collector.OnResponse(func(r *colly.Response) {
		page := pageclass.Page{URL: r.Request.URL.String(), ContentType: strings.ToLower(r.Headers.Get("Content-Type"))}
		if page.ContentType != "" && !strings.Contains(page.ContentType, "html") {
			return
		}
		// In these cases colly has converted the body, and neither the header nor a <meta> describes
		// it any more. Otherwise the body is as it was sent, and its <meta> counts.
		if strings.Contains(page.ContentType, "charset") || collector.DetectCharset || r.Request.ResponseCharacterEncoding != "" {
			page.ContentType = "text/html; charset=utf-8"
		}
		result, err := c.Classify(bytes.NewReader(r.Body), page)
		f(r, result, err)
	})
}
