package price

import (
	"strings"
	"sync"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Locale is what a page implies about the way it writes money. Each currency is an ISO 4217 code, or empty.
type Locale struct {
	// Stated is the currency that the page's markup names. It is for the caller to set.
	Stated string
	// OfDomain is that of the domain's country, OfRegion of the country in the language
	// tag, and OfLanguage of the country where the language is most spoken.
	OfDomain, OfRegion, OfLanguage string

	hasDecimalDot bool
}

// NewLocale returns that of a page with a language tag and a host name. Either may be empty.
func NewLocale(lang, host string) (l Locale) {
	if tag, err := language.Parse(lang); err == nil && tag != language.Und {
		region, confidence := tag.Region()
		if confidence == language.Exact {
			l.OfRegion = currencyOf(region)
		} else {
			l.OfLanguage = currencyOf(region)
		}
		base, _ := tag.Base()
		l.hasDecimalDot = languageHasDecimalDot()[base]
	}
	if domain := host[strings.LastIndexByte(host, '.')+1:]; len(domain) == 2 && !isBorrowed(domain, lang) {
		if region, err := language.ParseRegion(domain); err == nil {
			l.OfDomain = currencyOf(region.Canonicalize())
		}
	}
	return l
}

// isBorrowed reports whether a country's domain is one that is sold worldwide, on a page that is not in a local language.
func isBorrowed(domain, lang string) bool {
	switch domain {
	case "ai", "cc", "co", "fm", "gg", "io", "ly", "me", "sh", "to", "tv", "ws":
		return lang == "" || strings.HasPrefix(lang, "en")
	}
	return false
}

// Currency returns the one that a sign, which may be nil, most likely stands for on the page.
func (l *Locale) Currency(sign *Sign) string {
	if local := l.localCurrency(sign); local != "" || sign == nil {
		return local
	}
	return sign.Usual()
}

func (l *Locale) localCurrency(sign *Sign) string {
	for _, code := range [...]string{l.Stated, l.OfDomain, l.OfRegion, l.OfLanguage} {
		if code != "" && (sign == nil || sign.MayMean(code)) {
			return code
		}
	}
	return ""
}

// endsInFraction settles a number such as "1.299". One that is for machines should have no groups, but some have.
func (l *Locale) endsInFraction(n *number, code string, isForMachines bool) bool {
	if isFraction, isSure := n.endsInFraction(); isSure {
		return isFraction
	}
	switch digits := minorDigits(code); {
	case digits == 3:
		return true
	case digits == 0 || n.mark == ',':
		return false
	case isForMachines && n.tail%cent == 0:
		return true
	}
	return (l.hasDecimalDot || isForMachines) && !currencies().hasDecimalComma[code]
}

func currencyOf(region language.Region) string {
	if unit, ok := currency.FromRegion(region); ok && unit != currency.XXX {
		return unit.String()
	}
	return ""
}

func minorDigits(code string) int {
	unit, _ := currency.ParseISO(code) // an unknown one has the commonest digits
	digits, _ := currency.Standard.Rounding(unit)
	return digits
}

// languageHasDecimalDot knows the main language of each country.
var languageHasDecimalDot = sync.OnceValue(func() map[language.Base]bool {
	hasDot := map[language.Base]bool{}
	for tenders := currency.Query(); tenders.Next(); {
		base, _ := mainLanguage(tenders.Region()).Base()
		tag, _ := language.Compose(base)
		hasDot[base] = !hasDecimalComma(message.NewPrinter(tag))
	}
	return hasDot
})

func mainLanguage(region language.Region) language.Tag {
	tag, _ := language.Compose(region) // parts of these types cannot fail
	base, _ := tag.Base()
	tag, _ = language.Compose(base, region)
	return tag
}

func hasDecimalComma(p *message.Printer) bool { return strings.Contains(p.Sprintf("%.1f", 0.5), ",") }
