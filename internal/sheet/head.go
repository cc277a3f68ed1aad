package sheet

import (
	"bytes"
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/skim"
)

const (
	maxMetas    = 96
	maxRawTitle = 16 * MaxValue // with its indents
)

// readHead takes what an html, a link or a meta element says of the whole page.
func (s *Sheet) readHead(t *skim.Tag) {
	switch name := t.Element.Atom(); {
	case name == atom.Html && s.Lang == "":
		s.Lang = tidy(t.Attr(skim.Lang))
	case name == atom.Link && s.Canonical == "" && t.Is(skim.Rel, "canonical"):
		if href := t.Attr(skim.Href); len(href) < MaxValue { // or else it may have been cut
			s.Canonical = tidy(href)
		}
	case name == atom.Meta && len(s.Metas) < maxMetas:
		var room [48]byte
		raw := t.Raw(t.MetaKey())
		if key := appendLower(room[:0], bytes.TrimSpace(raw[:min(len(raw), len(room))])); isAboutContent(key) {
			if content := tidy(t.Attr(skim.Content)); content != "" {
				s.Metas = append(s.Metas, Meta{string(key), content})
			}
		}
	}
}

func isAboutContent(key []byte) bool {
	family, rest, _ := bytes.Cut(key, []byte(":"))
	switch string(family) {
	case "og", "twitter":
		return !bytes.HasPrefix(rest, []byte("image")) && !bytes.HasPrefix(rest, []byte("video")) && string(rest) != "locale:alternate"
	case "product", "article", "description", "keywords", "title", "author", "application-name":
		return true
	}
	return false
}

func (s *Sheet) finishHead(title []byte) {
	s.Title, s.Lang = tidy(title), strings.ReplaceAll(strings.ToLower(s.Lang), "_", "-")
	s.Canonical = resolve(s.Canonical, s.URL)
	s.URL = cmp.Or(s.URL, s.Canonical, s.Meta("og:url"))
}

// resolve returns a link as an address, or nothing if it is no web address.
func resolve(link, base string) string {
	to, err := url.Parse(link)
	if link == "" || err != nil || to.IsAbs() && to.Scheme != "http" && to.Scheme != "https" {
		return ""
	}
	if from, err := url.Parse(base); !to.IsAbs() && err == nil && from.IsAbs() {
		return from.ResolveReference(to).String()
	}
	return link
}
