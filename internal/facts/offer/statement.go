package offer

import (
	"slices"

	"github.com/pageclass/pageclass/internal/markup"
	"github.com/pageclass/pageclass/internal/price"
)

// maxStatements bounds the offers that are read of the main product, and those of all the others.
const maxStatements = 48

// source is a set of the ways in which markup states a price.
type source uint8

const (
	inJSONLD source = 1 << iota
	inMicrodata
	inMeta
	inLeadingOffer // the one that the page opens with
	asLowest
	asOtherSum // the highest of several, a former price or one for a unit
	ofOtherProduct

	asCurrent = inJSONLD | inMicrodata | inMeta
)

// statement is a price in markup or in a meta element.
type statement struct {
	price.Amount
	currency string
	source   source
}

var (
	metaCurrencies = [...]string{"product:price:currency", "og:price:currency", "product:sale_price:currency"}
	metaPrices     = [...]struct {
		key    string
		source source
	}{
		{"product:sale_price:amount", inMeta}, {"product:price:amount", inMeta}, {"og:price:amount", inMeta},
		{"product:original_price:amount", asOtherSum}, {"og:price:standard_amount", asOtherSum},
	}
)

func (f *Finder) readStatements() {
	f.statements = f.statements[:0]
	main := f.sheet.MainProduct(f.name)
	f.locale.Stated = f.statedCurrency(main)
	if main != nil {
		f.readMainOffers(main)
	}
	for _, meta := range metaPrices {
		f.addStatement(markup.Offer{Price: f.sheet.Meta(meta.key), Currency: f.metaCurrency()}, meta.source)
	}
	room, hasOwnPrice := maxStatements, len(f.statements) > 0
	for i := range f.sheet.Products {
		p := &f.sheet.Products[i]
		if p == main || p.Listed {
			continue
		}
		// A page often describes its product twice, as by its theme and by a plug-in.
		isMain := main != nil && p.Name == main.Name
		for _, o := range p.Offers[:min(len(p.Offers), room)] {
			if room--; isMain {
				f.addStatement(o, sourceOf(p, o))
			} else if !hasOwnPrice {
				f.addStatement(o, ofOtherProduct)
			}
		}
	}
}

// readMainOffers reads that of the variant which the URL selects, and if there is none, all.
func (f *Finder) readMainOffers(p *markup.Product) {
	if i, ok := selectedOffer(f.sheet, p); ok && f.addStatement(p.Offers[i], sourceOf(p, p.Offers[i])|inLeadingOffer) {
		return
	}
	offers := p.Offers[:min(len(p.Offers), maxStatements)]
	leading := slices.IndexFunc(offers, func(o markup.Offer) bool { return o.Role == markup.Current && o.Availability == "instock" })
	if leading < 0 {
		leading = slices.IndexFunc(offers, func(o markup.Offer) bool { return o.Role == markup.Current })
	}
	for i, o := range offers {
		if i == leading {
			f.addStatement(o, sourceOf(p, o)|inLeadingOffer)
		} else {
			f.addStatement(o, sourceOf(p, o))
		}
	}
}

func sourceOf(p *markup.Product, o markup.Offer) source {
	switch {
	case o.Role == markup.Lowest:
		return asLowest
	case o.Role != markup.Current:
		return asOtherSum
	case p.Source == markup.JSONLD:
		return inJSONLD
	}
	return inMicrodata
}

// addStatement reports whether the offer has a price. Zero is what shops write for none.
func (f *Finder) addStatement(o markup.Offer, from source) bool {
	m, ok := f.parseOffer(o)
	if !ok || m.Millionths == 0 {
		return false
	}
	f.statements = append(f.statements, statement{m.Amount, f.currencyNamed(o.Currency), from})
	return true
}

func (f *Finder) parseOffer(o markup.Offer) (price.Mention, bool) {
	if !o.Shown {
		return f.locale.ParseValue(o.Price)
	}
	for m := range f.locale.Mentions(o.Price, 0, len(o.Price)) {
		return m, true
	}
	return price.Mention{}, false
}

// statedCurrency returns that of the main product's offers, which may be nil, or else of the metas.
func (f *Finder) statedCurrency(main *markup.Product) string {
	if main != nil {
		for _, o := range main.Offers {
			if code := f.currencyNamed(o.Currency); code != "" {
				return code
			}
		}
	}
	return f.currencyNamed(f.metaCurrency())
}

func (f *Finder) metaCurrency() string {
	for _, key := range metaCurrencies {
		if value := f.sheet.Meta(key); value != "" {
			return value
		}
	}
	return ""
}

// currencyNamed returns the code for a markup value, if it names a currency.
func (f *Finder) currencyNamed(value string) string {
	if sign := price.ParseSign(value); sign != nil {
		return f.locale.Currency(sign)
	}
	return ""
}
