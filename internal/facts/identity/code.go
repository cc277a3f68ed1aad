package identity

import (
	"strings"
	"unicode"

	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

const (
	maxOffers = 4
	maxCode   = 48 // bytes
)

// SKUs adds the candidates for the shop's own code for the named product.
func (f *Finder) SKUs(l *rank.List, name string) {
	s := f.sheet
	f.focus(name)
	for p, isOwn := range f.products() {
		f.addMarkup(withoutLabel(p.SKU), "markup", isOwn)
		for i, offer := range p.Offers[:min(len(p.Offers), maxOffers)] {
			f.addMarkup(withoutLabel(offer.SKU), "markup-offer", isOwn).note("first-offer", i == 0)
		}
		f.addMarkup(withoutLabel(p.ProductID), "markup-product-id", isOwn)
		f.addMarkup(p.MPN, "markup-mpn", isOwn)
	}
	f.pool.add(s.Meta("product:retailer_item_id"), "meta")
	isFirst := true
	for _, d := range f.labelled {
		switch code := leadingCode(d.value); {
		case code == "":
		case d.labels&skuLabel != 0:
			f.addShown(code, "labelled", d.run).note("first-labelled", isFirst)
			isFirst = false
		case d.labels&codeLabel != 0:
			f.addShown(code, "labelled-code", d.run).note("code-set-off", d.isSetOff)
		case d.labels&partLabel != 0 && d.isSetOff:
			f.addShown(code, "labelled-part", d.run)
		}
	}
	for _, run := range f.marked {
		if s.Runs[run].Near&sheet.Code != 0 {
			f.addShown(leadingCode(f.markedValue(run)), "code-class", run)
		}
	}

	f.pool.list(l, func(c *candidate) {
		digits := digitCount(c.key)
		l.If("in-url", strings.Contains(f.path, c.key))
		l.If("in-title", strings.Contains(f.title, c.key))
		l.If("is-gtin", leadingGTIN(c.value) != "")
		l.If("no-digits", digits == 0)
		l.If("all-digits", digits == len(c.key))
		l.If("short", len(c.key) < 4)
		l.If("long-number", digits == len(c.key) && digits > 10)
		l.If("has-space", wordCount(c.value) > 1)
		l.If("only-candidate", len(f.pool.candidates) == 1)
	})
}

func isCapitals(text string) bool { return !strings.ContainsFunc(text, unicode.IsLower) }

// withoutLabel makes "123" of "sku:123" or "Item # 123".
func withoutLabel(code string) string {
	if match := words().AtStart(code); match.Lists&anyLabel != 0 && strings.IndexAny(code[match.To:], ":#. ") == 0 {
		return trimMarks(code[match.To:])
	}
	return code
}

// leadingCode returns the code with which a text starts: all of a short text in capitals and digits, or else its first word.
func leadingCode(text string) string {
	if len(text) > maxCode || wordCount(text) > 3 || !isCapitals(text) || strings.ContainsAny(text, ":|(),") {
		text, _, _ = strings.Cut(text, " ")
	}
	text = trimMarks(strings.Trim(text, "()[]"))
	isWord := digitCount(text) == 0 && (!isCapitals(text) || !strings.ContainsFunc(text, unicode.IsUpper))
	if len(text) > maxCode || strings.IndexFunc(text, isBetweenWords) == 0 || isWord && !strings.ContainsAny(text, "-_") {
		return ""
	}
	return text
}
