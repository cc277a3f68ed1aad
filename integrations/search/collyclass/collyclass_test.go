package collyclass_test

import (
	"bytes"
	"errors"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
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
	legacy := inWindows1251(t, page)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", r.Header.Get("Accept"))
		_, _ = w.Write(legacy)
	}))
	defer server.Close()
	c := newClassifier(t)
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

// outcome is one call of OnPage's callback.
type outcome struct {
	result            pageclass.Result
	err               error
	body, contentType string
}

// visit fetches the handler's page with collector.
func visit(t *testing.T, collector *colly.Collector, handler http.HandlerFunc) (outcomes []outcome) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	collyclass.OnPage(collector, newClassifier(t), func(r *colly.Response, result pageclass.Result, err error) {
		outcomes = append(outcomes, outcome{result, err, string(r.Body), r.Headers.Get("Content-Type")})
	})
	require.NoError(t, collector.Visit(server.URL))
	return outcomes
}

func newClassifier(t *testing.T) *pageclass.Classifier {
	t.Helper()
	c, err := pageclass.New(pageclass.Options{})
	require.NoError(t, err)
	return c
}

func serve(status int, contentType string, body []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		_, _ = w.Write(body)
	}
}

func inWindows1251(t *testing.T, page []byte) []byte {
	t.Helper()
	legacy, err := charmap.Windows1251.NewEncoder().Bytes(bytes.Replace(page, []byte("utf-8"), []byte("windows-1251"), 1))
	require.NoError(t, err)
	return legacy
}

func TestPageIsJudgedAsItWasSent(t *testing.T) {
	// The comment puts the <meta> and all Russian text past the 1024 bytes that colly looks at.
	comment := []byte("<head><!--" + strings.Repeat(" ", 1024) + "-->")
	page := bytes.Replace(testpages.Fixture(t, "review-ru-single").HTML, []byte("<head>"), comment, 1)
	require.Contains(t, string(page), string(comment))
	legacy := inWindows1251(t, page)

	for _, tc := range []struct {
		contentType string
		body        []byte
		mislabelled bool
	}{
		{contentType: "text/html; charset=none", body: page},
		{contentType: "text/html; charset=none", body: legacy},
		{contentType: "text/html; charset=", body: page},
		{contentType: "text/html; charset=utf8mb4", body: legacy},
		{contentType: "text/html; charset=windows-1251, text/html", body: legacy},
		{contentType: "text/html; Charset='CP1251'", body: legacy},
		{contentType: "text/html; charset=windows-1251", body: page, mislabelled: true},
		{contentType: "text/html; charset=utf-8", body: legacy, mislabelled: true},
	} {
		t.Run(tc.contentType, func(t *testing.T) {
			want, err := newClassifier(t).Classify(bytes.NewReader(tc.body), pageclass.Page{URL: "http://127.0.0.1/", ContentType: tc.contentType})
			require.NoError(t, err)
			got := visit(t, colly.NewCollector(), serve(http.StatusOK, tc.contentType, tc.body))
			require.Len(t, got, 1)
			require.NoError(t, got[0].err)
			assert.Equal(t, want.Label, got[0].result.Label)
			assert.Equal(t, want.Review, got[0].result.Review)
			assert.Equal(t, tc.contentType, got[0].contentType)
			if !tc.mislabelled {
				assert.Equal(t, pageclass.Review, got[0].result.Label)
				assert.Equal(t, string(page), strings.Replace(got[0].body, "windows-1251", "utf-8", 1))
			}
		})
	}
}

func TestCachedPageIsJudgedAlike(t *testing.T) {
	legacy := inWindows1251(t, testpages.Fixture(t, "review-ru-single").HTML)
	collector := colly.NewCollector(colly.CacheDir(t.TempDir()), colly.AllowURLRevisit())
	collector.OnScraped(func(r *colly.Response) {
		if r.Request.Depth == 1 {
			assert.NoError(t, r.Request.Visit("/"))
		}
	})
	got := visit(t, collector, serve(http.StatusOK, "text/html; charset=windows-1251", legacy))
	require.Len(t, got, 2)
	assert.Equal(t, got[0], got[1])
}

func TestCutPageIsAnError(t *testing.T) {
	legacy := inWindows1251(t, testpages.Fixture(t, "review-ru-single").HTML)
	for name, tc := range map[string]struct {
		maxBodySize int
		sized, cut  bool
	}{
		"over":                    {maxBodySize: len(legacy) - 1, sized: true, cut: true},
		"over, in chunks":         {maxBodySize: len(legacy) - 1, cut: true},
		"at the limit":            {maxBodySize: len(legacy), sized: true},
		"over only when in UTF-8": {maxBodySize: len(legacy) + 1},
		"no limit":                {},
	} {
		got := visit(t, colly.NewCollector(colly.MaxBodySize(tc.maxBodySize)), func(w http.ResponseWriter, r *http.Request) {
			if tc.sized {
				w.Header().Set("Content-Length", strconv.Itoa(len(legacy)))
			} else {
				w.Header().Set("Transfer-Encoding", "chunked")
			}
			serve(http.StatusOK, "text/html; charset=windows-1251", legacy)(w, r)
		})
		require.Len(t, got, 1, name)
		assert.Equal(t, tc.cut, errors.Is(got[0].err, pageclass.ErrTooLarge), name)
		assert.Equal(t, !tc.cut, got[0].result.Label == pageclass.Review, name)
	}
}

func TestOnlyWholePagesAreJudged(t *testing.T) {
	page := testpages.Fixture(t, "shop-en-product").HTML
	for status, pages := range map[int]int{200: 1, 203: 1, 204: 0, 206: 0, 300: 0, 304: 0, 404: 0, 503: 0} {
		// CheckHead sends a HEAD request before the GET.
		collector := colly.NewCollector(colly.ParseHTTPErrorResponse(), colly.CheckHead())
		assert.Len(t, visit(t, collector, serve(status, "text/html", page)), pages, "status %d", status)
	}
}
