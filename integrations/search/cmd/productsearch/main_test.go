package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/blevesearch/bleve/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
)

func TestCrawlIndexAndSearch(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the crawl left its site") }))
	defer other.Close()
	pages, mux := testpages.Fixtures(t), http.NewServeMux()
	links := fmt.Sprintf(`<a href="%s"></a><a href="/private"></a>`, other.URL)
	for _, p := range pages {
		links += fmt.Sprintf(`<a href="/%s"></a>`, p.ID)
		// Each page gets the word of the query, and loses its links to pages that are not there.
		page := strings.NewReplacer("</h1>", "</h1><p>Zorblax Зорблаксы</p>", " href=", " data-href=").Replace(string(p.HTML))
		mux.HandleFunc("/"+p.ID, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) })
	}
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>", links) })
	mux.HandleFunc("/robots.txt", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "User-agent: *\nDisallow: /private") })
	mux.HandleFunc("/private", func(http.ResponseWriter, *http.Request) { t.Error("the crawl ignored robots.txt") })
	server := httptest.NewServer(mux)
	defer server.Close()

	folder := filepath.Join(t.TempDir(), "index")
	for _, c := range [][2]string{{server.URL, "zorblaxes"}, {"", "зорблакс"}} {
		var out strings.Builder
		require.NoError(t, run(&out, folder, site{c[0], 100, server.Client().Transport}, c[1]))
		toBuy, toFindOut, _ := strings.Cut(out.String(), "To find out")
		for _, p := range pages {
			assert.Equal(t, p.Label == "shop", strings.Contains(toBuy, "/"+p.ID+`"`), "%s in %s", p.ID, out.String())
			assert.Equal(t, p.Label == "review", strings.Contains(toFindOut, "/"+p.ID+`"`), "%s in %s", p.ID, out.String())
		}
	}

	index, err := bleve.Open(folder)
	require.NoError(t, err)
	defer index.Close()
	request := bleve.NewSearchRequest(bleve.NewQueryStringQuery("+review_probability:>0.5"))
	request.Fields = []string{"class", "class_model"}
	found, err := index.Search(request)
	require.NoError(t, err)
	require.Len(t, found.Hits, 7)
	assert.Equal(t, "review", found.Hits[0].Fields["class"])
	assert.Regexp(t, "^[0-9a-f]{16}$", found.Hits[0].Fields["class_model"])
}
