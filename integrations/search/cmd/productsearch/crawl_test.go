package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
)

// web maps addresses to their text, or to "-> " and the address that they redirect to.
type web map[string]string

// crawl searches a fresh index of the site, and also returns the addresses that were asked for.
func (pages web) crawl(t *testing.T, start, query string) (found string, requested []string, err error) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requested = append(requested, r.Host+r.RequestURI)
		text, exists := pages[r.Host+r.RequestURI]
		switch target, moved := strings.CutPrefix(text, "-> "); {
		case moved:
			http.Redirect(w, r, target, http.StatusMovedPermanently)
		case exists:
			fmt.Fprint(w, text)
		default:
			http.NotFound(w, r)
		}
	}))
	// Every host name leads to the test's server.
	transport := &http.Transport{DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
	}}
	var out strings.Builder
	err = run(&out, filepath.Join(t.TempDir(), "index"), site{start, 100, transport}, query)
	server.Close()
	return out.String(), requested, err
}

func linksTo(addresses ...string) string {
	return `<html><a href="` + strings.Join(addresses, `"></a><a href="`) + `"></a>`
}

// shopWith returns a shop's page that has the words, and no links.
func shopWith(t *testing.T, words string) string {
	t.Helper()
	return strings.NewReplacer("</h1>", "</h1><p>"+words+"</p>", " href=", " data-href=").Replace(string(testpages.Fixture(t, "shop-ru-product").HTML))
}

func TestRedirectBetweenHostAndWWW(t *testing.T) {
	for from, to := range map[string]string{"shop.test": "www.shop.test", "www.shop.test": "shop.test"} {
		found, requested, err := web{
			from + "/":     "-> http://" + to + "/",
			to + "/":       linksTo("/kettle", "/away", "http://other.test/"),
			to + "/away":   "-> http://other.test/",
			to + "/kettle": shopWith(t, "zorblax"),
		}.crawl(t, "http://"+strings.ToUpper(from)+":80", "zorblax")
		require.NoError(t, err)
		assert.Contains(t, found, `"http://`+to+`/kettle"`)
		assert.NotContains(t, strings.Join(requested, " "), "other.test")
	}
}

func TestRobotsHoldBehindRedirects(t *testing.T) {
	_, requested, err := web{
		"shop.test/robots.txt": "-> http://files.test/rules",
		"files.test/rules":     "User-agent: *\nDisallow: /private\nDisallow: /*?sort=",
		"shop.test/":           linksTo("/private", "/moved", "/list?sort=price&a=1", "/open"),
		"shop.test/moved":      "-> /private/page",
	}.crawl(t, "http://shop.test", "")
	require.NoError(t, err)
	assert.Equal(t, []string{"shop.test/robots.txt", "files.test/rules", "shop.test/", "shop.test/moved", "shop.test/open"}, requested)
}

func TestStartThatIsRefusedIsAnError(t *testing.T) {
	closed := web{"shop.test/": "-> http://www.shop.test/", "www.shop.test/robots.txt": "User-agent: *\nDisallow: /"}
	_, _, err := closed.crawl(t, "http://shop.test", "")
	require.ErrorContains(t, err, "robots.txt")
	_, _, err = closed.crawl(t, "shop.test", "")
	require.ErrorContains(t, err, "not an address")
}

func TestFragmentsNameOnePage(t *testing.T) {
	found, _, err := web{
		"shop.test/":       linksTo("/kettle#specs", "/kettle", "/kettle#", "/old"),
		"shop.test/old":    "-> /kettle#price",
		"shop.test/kettle": shopWith(t, "zorblax"),
	}.crawl(t, "http://shop.test/#top", "zorblax")
	require.NoError(t, err)
	assert.Contains(t, found, "To buy (1)")
	assert.Contains(t, found, `"http://shop.test/kettle"`)
}

func TestYoMatchesYe(t *testing.T) {
	for written, query := range map[string]string{"Ёршик": "ершики", "ершик": "ЁРШИК", "е\u0308ршик": "ёршик"} {
		found, _, err := web{"shop.test/": shopWith(t, written)}.crawl(t, "http://shop.test", query)
		require.NoError(t, err)
		assert.Contains(t, found, "To buy (1)", written)
	}
}
