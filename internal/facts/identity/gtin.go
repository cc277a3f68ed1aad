package identity

import (
	"strings"
	"unicode"

	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

var gtinMetas = [...]string{"product:ean", "product:upc", "product:gtin", "product:isbn", "og:upc", "og:ean", "og:isbn", "book:isbn", "books:isbn"}

// GTINs adds the candidates for the number of the named product's bar code. All pass their check digit.
func (f *Finder) GTINs(l *rank.List, name string) {
	s := f.sheet
	f.focus(name)
	for p, isOwn := range f.products() {
		f.addMarkup(leadingGTIN(withoutLabel(p.GTIN)), "markup", isOwn)
		for _, offer := range p.Offers[:min(len(p.Offers), maxOffers)] {
			f.addMarkup(leadingGTIN(offer.GTIN), "markup", isOwn)
			f.addMarkup(leadingGTIN(offer.SKU), "markup-other-code", isOwn)
		}
		for _, code := range [...]string{p.SKU, p.MPN, p.ProductID} {
			f.addMarkup(leadingGTIN(withoutLabel(code)), "markup-other-code", isOwn)
		}
	}
	for _, key := range gtinMetas {
		f.pool.add(leadingGTIN(s.Meta(key)), "meta")
	}
	for _, d := range f.labelled {
		if d.labels&gtinLabel != 0 {
			f.addShown(leadingGTIN(d.value), "labelled", d.run)
		} else {
			f.addShown(leadingGTIN(d.value), "other-label", d.run)
		}
	}
	for _, run := range f.marked {
		if s.Runs[run].Near&sheet.Code != 0 {
			f.addShown(leadingGTIN(f.markedValue(run)), "code-class", run)
		}
	}

	f.pool.list(l, func(c *candidate) {
		l.If("first", c == &f.pool.candidates[0])
		l.If("8-digits", len(c.key) == 8)
		l.If("13-digits", len(c.key) == 13)
		l.If("14-digits", len(c.key) == 14)
	})
}

// leadingGTIN returns the digits of the GTIN with which a text starts, if it does. Hyphens may group them, as in an ISBN.
func leadingGTIN(text string) string {
	end := strings.IndexFunc(text, func(r rune) bool { return r != '-' && !unicode.IsLetter(r) && !isDigit(r) })
	if end >= 0 {
		text = text[:end]
	}
	if digits := strings.ReplaceAll(text, "-", ""); isGTIN(digits) {
		return digits
	}
	return ""
}

func isGTIN(digits string) bool {
	n := len(digits)
	if n != 8 && (n < 12 || n > 14) || digitCount(digits) != n {
		return false
	}
	sum := 0
	for i := range n {
		sum += int(digits[n-1-i]-'0') * (1 + i%2*2)
	}
	return sum > 0 && sum%10 == 0 // all zeros is a placeholder
}
