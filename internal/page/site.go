package page

import (
	"bytes"

	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/text"
)

// site knows where a page is.
type site struct {
	address       []byte
	host, scratch []byte
}

func (s *site) begin(url string) {
	s.address = append(s.address[:0], url...)
	s.host = text.ParseURL(s.address).AppendHost(s.host[:0])
}

func (s *site) url() (text.URL, bool) {
	url := text.ParseURL(s.address)
	return url, len(url.Host)+len(url.Path) > 0 || bytes.HasPrefix(s.address, []byte("/"))
}

// readOwnAddress takes the address that a link or a meta gives for its page, where the caller gave none.
// One with no host gives the path, until a whole one comes.
func (s *site) readOwnAddress(t *skim.Tag) {
	var address []byte
	switch {
	case len(s.host) > 0:
	case t.Element.Atom() == atom.Link && t.Is(skim.Rel, "canonical"):
		address = bytes.TrimSpace(t.Attr(skim.Href))
	case t.Element.Atom() == atom.Meta && t.Is(t.MetaKey(), "og:url"):
		address = bytes.TrimSpace(t.Attr(skim.Content))
	}
	if len(text.LinkHost(address)) > 0 {
		s.address = append(s.address[:0], address...)
		s.host = text.ParseURL(s.address).AppendHost(s.host)
		return
	}
	_, known := s.url()
	// A path relative to a folder says nothing of depth, but its words still count.
	if path := bytes.TrimLeft(address, "./"); !known && (string(address) == "/" || len(path) > 0 && path[0] != '#' && path[0] != '?') {
		s.address = append(append(s.address[:0], '/'), path...)
	}
}

// isLeftBy reports whether a link leads to another site.
func (s *site) isLeftBy(link *skim.Tag) bool {
	raw := link.Raw(skim.Href)
	if len(s.host) == 0 || len(raw) < 2 || raw[0] == '/' && raw[1] != '/' && raw[1] != '&' {
		return false // most links, told without decoding
	}
	if _, rest, ok := bytes.Cut(raw[:min(len(raw), len("https://"))], []byte("//")); ok {
		rest, _ = bytes.CutPrefix(raw[min(len(raw), len("https://"))-len(rest):], []byte("www."))
		if rest, ok = bytes.CutPrefix(rest, s.host); ok && len(rest) > 0 && rest[0] == '/' {
			return false // and most of the rest
		}
	}
	host := text.LinkHost(link.Attr(skim.Href))
	if len(host) == 0 {
		return false
	}
	s.scratch = text.URL{Host: host}.AppendHost(s.scratch[:0])
	return !isWithin(s.scratch, s.host) && !isWithin(s.host, s.scratch)
}

// isWithin reports whether host is domain or one of its subdomains.
func isWithin(host, domain []byte) bool {
	sub, ok := bytes.CutSuffix(host, domain)
	return ok && (len(sub) == 0 || sub[len(sub)-1] == '.')
}
