package features

import (
	"bytes"

	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/text"
)

// readURL reads the page's address. The host gives no terms: it names a site, not a kind of page.
func (x *Extractor) readURL(address []byte) {
	url := text.ParseURL(address)
	x.host = url.AppendHost(x.host[:0])
	if len(url.Host)+len(url.Path) == 0 {
		return
	}
	x.scratch[1] = url.AppendWords(x.scratch[1][:0])
	tokens := x.split(x.scratch[1])
	x.addWithPairs(Path, tokens)

	x.counts[anywhere][urlWords] = len(tokens)
	if path := bytes.Trim(url.Path, "/"); len(path) == 0 {
		x.counts[anywhere][homePage] = 1
	} else {
		x.counts[anywhere][urlDepth] = 1 + bytes.Count(path, []byte("/"))
	}
}

// readOwnAddress takes the address that a page gives for itself, where the caller gave none.
func (x *Extractor) readOwnAddress(address []byte) {
	if len(x.host) == 0 && len(text.LinkHost(address)) > 0 {
		x.readURL(address)
	}
}

func (x *Extractor) countURLTokens() {
	x.counts[anywhere][urlShopTokens], _ = x.hitsOf("url-shop", Path)
	x.counts[anywhere][urlReviewTokens], _ = x.hitsOf("url-review", Path)
}

// readLink tells a link that stays on the site from one that leaves it.
func (x *Extractor) readLink(t *skim.Tag) context {
	if x.within(inFurniture) {
		return inLink
	}
	if t.Has(skim.Rel) && bytes.Contains(t.Attr(skim.Rel), []byte("sponsored")) {
		x.count(sponsoredLinks)
	}
	if !t.Has(skim.Href) || len(x.host) == 0 {
		return inLink
	}
	if raw := t.Raw(skim.Href); len(raw) > 1 && raw[0] == '/' && raw[1] != '/' && raw[1] != '&' {
		return inLink // most links, told without decoding
	}
	host := text.LinkHost(t.Attr(skim.Href))
	if len(host) == 0 || bytes.Equal(host, x.host) {
		return inLink
	}
	x.scratch[0] = text.URL{Host: host}.AppendHost(x.scratch[0][:0])
	if isWithin(x.scratch[0], x.host) || isWithin(x.host, x.scratch[0]) {
		return inLink
	}
	x.count(offsiteLinks)
	return inLink | inOffsiteLink
}

// isWithin reports whether host is domain or one of its subdomains.
func isWithin(host, domain []byte) bool {
	sub, ok := bytes.CutSuffix(host, domain)
	return ok && (len(sub) == 0 || sub[len(sub)-1] == '.')
}
