package markup

import (
	"bytes"
	"slices"
	"strings"
)

// role is what a type means to this package. The roles are in rising order of interest.
type role uint8

const (
	unknown role = iota
	plainType
	siteType
	pageType
	articleType
	listType
	trailType
	crumbType
	offerType
	reviewType
	productType
)

// maxTerm is the length of the longest local name that is read.
const maxTerm = 48

// term is a known name: that of a type, of a wanted property, or of both.
type term struct {
	name       string
	role       role
	isProperty bool
}

const wantedProperties = `name title headline url brand manufacturer category model publisher author reviewer
	sku mpn productid identifier gtin gtin8 gtin12 gtin13 gtin14 isbn
	offers offerdetails itemoffered hasvariant isvariantof price lowprice highprice pricecurrency currency
	pricespecification pricetype referencequantity availability
	review reviews itemreviewed rating reviewrating ratingvalue bestrating value best
	mainentity object breadcrumb itemlistelement item position child
	isrelatedto issimilarto isaccessoryorsparepartfor isconsumablefor`

var vocabulary = func() map[string]term {
	terms := map[string]term{}
	for role, names := range map[role]string{
		plainType: `thing person organization brand imageobject listitem rating aggregaterating review-aggregate
			propertyvalue quantitativevalue pricespecification unitpricespecification compoundpricespecification
			searchaction postaladdress sitenavigationelement wpheader wpfooter wpsidebar`,
		siteType:    `website`,
		pageType:    `webpage itempage`,
		articleType: `article newsarticle blogposting techarticle`,
		listType:    `itemlist offercatalog collectionpage searchresultspage`,
		trailType:   `breadcrumblist`,
		crumbType:   `breadcrumb`,
		offerType:   `offer aggregateoffer offer-aggregate offering`,
		reviewType:  `review criticreview userreview reviewnewsarticle`,
		productType: `product productgroup productmodel individualproduct someproducts book vehicle car motorcycle
			softwareapplication mobileapplication webapplication videogame`,
	} {
		for name := range strings.FieldsSeq(names) {
			terms[name] = term{name: name, role: role}
		}
	}
	for name := range strings.FieldsSeq(wantedProperties) {
		terms[name] = term{name: name, role: terms[name].role, isProperty: true}
	}
	return terms
}()

// Term returns the local name of a type or a property in lower case: "product" for "http://schema.org/Product".
// Of a space-separated list it takes the name of most use, or else the first. A known name costs no allocation.
func Term(name []byte) string {
	var first []byte
	var best term
	for field := range bytes.FieldsSeq(name) {
		if first == nil {
			first = field
		}
		if t := lookUp(field); t.role > best.role || t.isProperty && best.name == "" {
			best = t
		}
	}
	if first = localName(first); best.name == "" && len(first) <= maxTerm {
		return strings.ToLower(string(first))
	}
	return best.name
}

// IsWanted reports whether [Interpret] reads a property, named as by [Term].
func IsWanted(name string) bool { return vocabulary[name].isProperty }

func lookUp(name []byte) term {
	if name = localName(name); len(name) > maxTerm {
		return term{}
	}
	var lower [maxTerm]byte
	for i, c := range name {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		lower[i] = c
	}
	return vocabulary[string(lower[:len(name)])]
}

func localName(name []byte) []byte {
	name = bytes.TrimSuffix(name, []byte("/"))
	for i, c := range slices.Backward(name) {
		if c == '/' || c == ':' || c == '#' {
			return name[i+1:]
		}
	}
	return name
}

func roleOf(typeName string) role { return vocabulary[typeName].role }
