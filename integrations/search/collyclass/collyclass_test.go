package collyclass_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/gocolly/colly/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"

	"github.com/pageclass/pageclass/integrations/search/collyclass"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/pageclass"
)

func TestBodyIsDecodedOnce(t *testing.T) {
	page := testpages.Fixture(t, "review-ru-single").HTML
	legacy, err := charmap.Windows1251.NewEncoder().Bytes(bytes.Replace(page, []byte("utf-8"), []byte("windows-1251"), 1))
	require.NoError(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", r.Header.Get("Accept"))
		_, _ = w.Write(legacy)
	}))
	defer server.Close()
	c, err := pageclass.New(pageclass.Options{})
	require.NoError(t, err)
	want, err := c.Classify(bytes.NewReader(page), pageclass.Page{URL: server.URL})
	require.NoError(t, err)

	for name, tc := range map[string]struct {
		contentType, forced string
		detect              bool
		pages               int
	}{
		"header":   {contentType: "text/html; charset=windows-1251", pages: 1},
		"meta":     {contentType: "text/html", pages: 1},
		"detected": {contentType: "text/html", detect: true, pages: 1},
		"forced":   {contentType: "text/html", forced: "windows-1251", pages: 1},
		"not HTML": {contentType: "text/css"},
	} {
		collector, pages := colly.NewCollector(), 0
		collector.DetectCharset = tc.detect
		collector.OnRequest(func(r *colly.Request) {
			r.Headers.Set("Accept", tc.contentType)
			r.ResponseCharacterEncoding = tc.forced
		})
		collyclass.OnPage(collector, c, func(_ *colly.Response, got pageclass.Result, err error) {
			require.NoError(t, err)
			assert.Equal(t, want.Review, got.Review, name)
			pages++
		})
		require.NoError(t, collector.Visit(server.URL))
		assert.Equal(t, tc.pages, pages, name)
	}
}
