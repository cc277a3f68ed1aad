package main

import (
	"bytes"
	"cmp"
	"log"
	"net/url"
	"regexp"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/blevesearch/bleve/v2"
	"github.com/gocolly/colly/v2"
	"golang.org/x/net/html/charset"

	"github.com/pageclass/pageclass/integrations/search/bleveclass"
	"github.com/pageclass/pageclass/integrations/search/collyclass"
	"github.com/pageclass/pageclass/pageclass"
)

// crawlInto follows the links of one site, as its robots.txt allows. A page that fails is logged, and the rest go on.
func crawlInto(index bleve.Index, site string, maxPages int) error {
	start, err := url.Parse(site)
	if err != nil {
		return err
	}
	classifier, err := pageclass.New(pageclass.Options{})
	if err != nil {
		return err
	}
	sameSite := regexp.MustCompile(`^https?://` + regexp.QuoteMeta(strings.ToLower(start.Host)) + `(/|$)`)
	collector := colly.NewCollector(colly.URLFilters(sameSite), colly.MaxRequests(uint32(maxPages)))
	collector.IgnoreRobotsTxt = false
	collector.OnError(func(r *colly.Response, err error) { log.Printf("%q: %q", r.Request.URL, err) })
	collector.OnHTML("a[href]", func(link *colly.HTMLElement) {
		_ = link.Request.Visit(link.Attr("href")) // refused for other sites and pages seen; OnError logs the rest
	})

	var indexErr error
	collyclass.OnPage(collector, classifier, func(r *colly.Response, result pageclass.Result, err error) {
		var doc document
		if err == nil && result.Label != pageclass.Unknown {
			if doc, err = newDocument(r.Body, result); err == nil {
				indexErr = cmp.Or(indexErr, index.Index(r.Request.URL.String(), doc))
			}
		}
		if err != nil {
			log.Printf("%q: %q", r.Request.URL, err)
		}
	})
	err = collector.Visit(site)
	return cmp.Or(err, indexErr)
}

func newDocument(body []byte, result pageclass.Result) (document, error) {
	decoded, err := charset.NewReaderLabel(result.Charset, bytes.NewReader(body))
	if err != nil {
		return document{}, err
	}
	page, err := goquery.NewDocumentFromReader(decoded)
	if err != nil {
		return document{}, err
	}
	page.Find("script, style, noscript, nav, footer").Remove()
	page.Find("p, li, td, th, div, br, h1, h2, h3, title").AfterHtml(" ") // Text joins what only tags part
	return document{strings.TrimSpace(page.Find("title").First().Text()), page.Text(), bleveclass.FieldsOf(result)}, nil
}
