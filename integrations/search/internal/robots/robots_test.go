package robots

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRules(t *testing.T) {
	const all = "User-agent: *\n"
	for _, tc := range []struct{ text, allowed, disallowed string }{
		{all + "Disallow: /*.pdf$", "/a.pdf?x", "/b/a.pdf"},
		{all + "Disallow: /a*/edit", "/b/a/edit", "/ab/edit/1"},
		{all + "Disallow: *?sort=*&page", "/?page=1&sort=a", "/?sort=a&page=1"},
		{all + "Disallow: /*?", "/list", "/list?"},
		{all + "Disallow: /*?print$", "/a?print=1", "/a?print"},
		{all + "Disallow: /*\nAllow: /$", "/", "/a"},
		{all + "Allow: /*.html\nDisallow: /private/", "/a.html", "/private/a.html"},
		{all + "Disallow: /a\nAllow: /a\nDisallow: /b", "/a", "/b"},
		{all + "Disallow: /корзина", "/k", "/%d0%ba%D0%BE%D1%80%D0%B7%D0%B8%D0%BD%D0%B0"},
		{all + "Disallow: /%7Ea/b\nDisallow: /\xff", "/~a%2Fb", "/~a/b"},
		{"\uFEFFuser-agent : * # all\rCrawl-delay: soon\rDISALLOW:/a # why\rDisallow:", "/b", "/a"},
		{all + "Disallow: /\nUser-agent: Bot/1\n\nUser-agent: x\nDisallow: /a", "/b", "/a"},
		{"Disallow: /b\n" + all + "Disallow: /c\nUser-agent: b\nDisallow: /b\n" + all + "Disallow: /a", "/b", "/a"},
	} {
		rs := parse(tc.text, "bot")
		assert.True(t, rs.allow(tc.allowed), "%s under %q", tc.allowed, tc.text)
		assert.False(t, rs.allow(tc.disallowed), "%s under %q", tc.disallowed, tc.text)
	}
}

func TestMissingFileAllowsAndUnreachableFileDoesNot(t *testing.T) {
	for status, allowed := range map[int]bool{200: true, 403: true, 404: true, 429: false, 503: false} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
		t.Cleanup(server.Close)
		page, err := url.Parse(server.URL + "/page")
		require.NoError(t, err)
		assert.Equal(t, allowed, NewChecker(server.Client().Transport, "bot").Check(page) == nil, "status %d", status)
	}
}
