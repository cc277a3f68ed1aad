package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/url"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/blevesearch/bleve/v2"
	"github.com/gocolly/colly/v2"
	"golang.org/x/net/html/charset"

	"github.com/pageclass/pageclass/integrations/search/bleveclass"
	"github.com/pageclass/pageclass/integrations/search/collyclass"
	"github.com/pageclass/pageclass/integrations/search/internal/robots"
	"github.com/pageclass/pageclass/pageclass"
)

const (
	userAgent    = "productsearch"
	maxRedirects = 10
)

// site is what to crawl, and how to reach it.
type site struct {
	start     string
	maxPages  int
	transport http.RoundTripper
}

// crawlInto follows the links of the site, as its robots.txt allows. A page that fails is logged, and the rest go on.
func (s site) crawlInto(index bleve.Index) error {
	start, err := parseAsLink(s.start)
	if err != nil {
		return err
	}
	classifier, err := pageclass.New(pageclass.Options{})
	if err != nil {
		return err
	}
	collector := colly.NewCollector(colly.UserAgent(userAgent), colly.MaxRequests(uint32(s.maxPages)), colly.MaxBodySize(pageclass.DefaultMaxPageSize))
	collector.WithTransport(s.transport)

	// colly's own check of robots.txt sees no redirect, and misreads wildcards and queries.
	exclusions := robots.NewChecker(s.transport, userAgent)
	admit := func(u *url.URL) error {
		if strings.TrimPrefix(u.Host, "www.") != strings.TrimPrefix(start.Host, "www.") {
			return fmt.Errorf("%s is another site", u.Host)
		}
		return exclusions.Check(u)
	}
	collector.SetRedirectHandler(func(next *http.Request, via []*http.Request) error {
		if len(via) >= maxRedirects {
			return errors.New("too many redirects")
		}
		return admit(next.URL)
	})
	visit := func(address string) error {
		u, err := url.Parse(withoutFragment(address))
		if err != nil {
			return err
		}
		if err := admit(u); err != nil {
			return err
		}
		return collector.Visit(u.String())
	}
	collector.OnHTML("a[href]", func(link *colly.HTMLElement) {
		_ = visit(link.Request.AbsoluteURL(link.Attr("href"))) // refused for other sites and pages seen; OnError logs the rest
	})
	collector.OnError(logFailure)

	var indexErr error
	collyclass.OnExtraction(collector, classifier, func(r *colly.Response, result pageclass.Extraction, err error) {
		var doc document
		if err == nil && result.Label != pageclass.Unknown {
			if doc, err = newDocument(r.Body, result); err == nil {
				indexErr = cmp.Or(indexErr, index.Index(withoutFragment(r.Request.URL.String()), doc)) // a redirect may add one
			}
		}
		if err != nil {
			logFailure(r, err)
		}
	})
	err = visit(start.String())
	return cmp.Or(err, indexErr)
}

func logFailure(r *colly.Response, err error) { log.Printf("%q: %q", r.Request.URL, err) }

func withoutFragment(address string) string {
	page, _, _ := strings.Cut(address, "#")
	return page
}

// parseAsLink spells an address as colly spells links: the host in lower case and Punycode, without a default port.
func parseAsLink(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return nil, fmt.Errorf("%q is not an address such as https://example.com", address)
	}
	return url.Parse((&colly.Request{URL: u}).AbsoluteURL(address))
}

func newDocument(body []byte, result pageclass.Extraction) (document, error) {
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
	return document{result.Title, searchable(page.Text()), bleveclass.FieldsOf(result.Result), bleveclass.FactsOf(result.Product)}, nil
}
