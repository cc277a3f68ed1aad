package offer

import (
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/markup"
	"github.com/pageclass/pageclass/internal/sheet"
)

// selectedOffer returns the first offer of the variant that the page's URL selects, as by "?variant=7".
// A URL that fits all the offers selects none. p may be nil.
func selectedOffer(s *sheet.Sheet, p *markup.Product) (index int, ok bool) {
	if p == nil || s.URL == "" {
		return 0, false
	}
	page := parseVariantURL(s.URL)
	best, hasRival := 0, false
	for i, o := range p.Offers {
		if o.URL == "" {
			continue
		}
		if fit := page.fit(parseVariantURL(o.URL)); fit > best {
			index, best = i, fit
		}
	}
	for _, o := range p.Offers {
		// An offer with the page's bare address, among some with a variant's, is that of the whole group.
		if o.URL != "" && o.URL != p.Offers[index].URL {
			hasRival = hasRival || best > 1 || parseVariantURL(o.URL).slug != page.slug
		}
	}
	return index, best > 0 && hasRival
}

// variantURL is the parts of an address, perhaps a relative one, that tell variants apart.
type variantURL struct {
	slug    string   // the last part of the path: shops reach one product by several paths
	choices []string // the parameters and the fragment
}

func parseVariantURL(address string) variantURL {
	const maxChoices = 16
	isSeparator := func(r rune) bool { return r == '?' || r == '&' || r == '#' }
	var u variantURL
	if i := strings.IndexAny(address, "?#"); i >= 0 {
		u.choices = strings.FieldsFunc(address[i:], isSeparator)
		u.choices, address = u.choices[:min(len(u.choices), maxChoices)], address[:i]
	}
	address = strings.TrimSuffix(address, "/")
	u.slug = address[strings.LastIndexByte(address, '/')+1:]
	return u
}

// fit is 0 if an offer's address is not the page's, and else 1 more than the number of choices that it makes.
func (page variantURL) fit(offer variantURL) int {
	if offer.slug != "" && offer.slug != page.slug {
		return 0
	}
	for _, choice := range offer.choices {
		if !slices.Contains(page.choices, choice) {
			return 0
		}
	}
	return 1 + len(offer.choices)
}
