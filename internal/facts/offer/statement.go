package offer

import (
	"github.com/pageclass/pageclass/internal/markup"
	"github.com/pageclass/pageclass/internal/price"
)

// maxStatements bounds the offers that are read of the main product, and those of all the others.
const maxStatements = 48

// source is a set of the ways in which markup states a price.
type source uint16

const (
	inJSONLD source = 1 << iota
	inMicrodata
	inMeta
	inFirstOffer
	inSelectedOffer
	inFirstStockedOffer
	asLowest
	asHighest
	asFormer
	asPerUnit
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
		{"product:original_price:amount", asFormer}, {"og:price:standard_amount", asFormer},
	}
	sourceOfRole = [...]source{
		markup.Lowest: asLowest, markup.Highest: asHighest, markup.Former: asFormer, markup.PerUnit: asPerUnit,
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
	room := maxStatements
	for i := range f.sheet.Products {
		p := &f.sheet.Products[i]
		if p == main {
			continue
		}
		// A page often describes its product twice, as by its theme and by a plug-in.
		isMain := main != nil && !p.Listed && p.Name == main.Name
		for _, o := range p.Offers[:min(len(p.Offers), room)] {
			if room--; isMain {
				f.addStatement(o, sourceOf(p, o))
			} else {
				f.addStatement(o, ofOtherProduct)
			}
		}
	}
}

func (f *Finder) readMainOffers(p *markup.Product) {
	if i, ok := selectedOffer(f.sheet, p); ok {
		f.addStatement(p.Offers[i], sourceOf(p, p.Offers[i])|inSelectedOffer)
	}
	firsts := inFirstOffer | inFirstStockedOffer
	for _, o := range p.Offers[:min(len(p.Offers), maxStatements)] {
		from := sourceOf(p, o)
		if o.Role == markup.Current {
			from |= firsts
			if o.Availability != "instock" {
				from &^= inFirstStockedOffer
			}
		}
		if f.addStatement(o, from) {
			firsts &^= from
		}
	}
}

func sourceOf(p *markup.Product, o markup.Offer) source {
	switch {
	case o.Role != markup.Current:
		return sourceOfRole[o.Role]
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
