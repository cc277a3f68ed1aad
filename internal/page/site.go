package page

import (
	"bytes"

	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/text"
)

// site knows where a page is.
type site struct {
	host, scratch []byte
}

func (s *site) begin(url string, l Listener) {
	s.scratch = append(s.scratch[:0], url...)
	s.read(s.scratch, l)
}

func (s *site) read(address []byte, l Listener) {
	url := text.ParseURL(address)
	if s.host = url.AppendHost(s.host[:0]); len(url.Host)+len(url.Path) > 0 {
		l.Address(url)
	}
}

// readOwnAddress takes the address that a link or a meta gives for its page, where the caller gave none.
func (s *site) readOwnAddress(t *skim.Tag, l Listener) {
	var address []byte
	switch {
	case len(s.host) > 0:
	case t.Element.Atom() == atom.Link && t.Is(skim.Rel, "canonical"):
		address = t.Attr(skim.Href)
	case t.Element.Atom() == atom.Meta && t.Is(t.MetaKey(), "og:url"):
		address = t.Attr(skim.Content)
	}
	if len(text.LinkHost(address)) > 0 {
		s.read(address, l)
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
