package offer

import (
	"slices"

	"github.com/pageclass/pageclass/internal/price"
	"github.com/pageclass/pageclass/internal/rank"
)

const maxCurrencies = 12

// Currencies adds those that a price, which may be empty, may be in.
func (f *Finder) Currencies(l *rank.List, decimal string) {
	amount, hasPrice := price.ParseDecimal(decimal)
	sign, stated := f.signOf(amount), f.currencyStatedFor(amount)
	f.gatherCurrencies(sign, stated)
	for _, code := range f.currencies {
		l.Add(code)
		l.If("no-price", !hasPrice)
		l.If("stated-with-price", code == stated)
		l.If("stated-in-markup", code == f.locale.Stated)
		l.If("markup-differs", f.locale.Stated != "" && code != f.locale.Stated)
		fits := sign == nil || sign.MayMean(code)
		l.If("sign-differs", !fits)
		if sign != nil && fits {
			l.If("sign's-usual", code == sign.Usual() && (code == f.locale.OfDomain || !sign.MayMean(f.locale.OfDomain)))
			l.If("sign's-local", code == f.locale.Currency(sign))
		}
		l.If("of-country", fits && (code == f.locale.OfDomain || code == f.locale.OfRegion))
		l.If("of-language", fits && code == f.locale.OfLanguage)
		f.describeOtherSigns(l, code)
	}
}

// signOf returns the most telling sign that the text gives an amount, or nil.
func (f *Finder) signOf(a price.Amount) (sign *price.Sign) {
	for i := range f.sightings {
		s := &f.sightings[i]
		if s.Millionths == a.Millionths && s.Sign != nil && (sign == nil || sign.IsAmbiguous() && !s.Sign.IsAmbiguous()) {
			sign = s.Sign
		}
	}
	return sign
}

func (f *Finder) currencyStatedFor(a price.Amount) string {
	for _, s := range f.statements {
		if s.Millionths == a.Millionths && s.currency != "" {
			return s.currency
		}
	}
	return ""
}

func (f *Finder) gatherCurrencies(sign *price.Sign, stated string) {
	f.currencies = f.currencies[:0]
	if sign != nil {
		f.addCurrency(f.locale.Currency(sign))
		f.addCurrency(sign.Usual())
	}
	for _, code := range [...]string{stated, f.locale.Stated, f.locale.OfDomain, f.locale.OfRegion, f.locale.OfLanguage} {
		f.addCurrency(code)
	}
	for i := range f.sightings {
		if other := f.sightings[i].Sign; other != nil && other != sign {
			f.addCurrency(f.locale.Currency(other))
		}
	}
}

func (f *Finder) addCurrency(code string) {
	if code != "" && len(f.currencies) < maxCurrencies && !slices.Contains(f.currencies, code) {
		f.currencies = append(f.currencies, code)
	}
}

func (f *Finder) describeOtherSigns(l *rank.List, code string) {
	var signs, fitting, naming int
	for i := range f.sightings {
		if sign := f.sightings[i].Sign; sign != nil {
			if signs++; sign.MayMean(code) {
				fitting++
				if !sign.IsAmbiguous() {
					naming++
				}
			}
		}
	}
	l.Set("share-of-signs-naming-it", float64(naming)/float64(max(signs, 1)))
	l.Set("share-of-signs", float64(fitting)/float64(max(signs, 1)))
}
