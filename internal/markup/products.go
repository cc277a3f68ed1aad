package markup

import (
	"cmp"
	"strings"
	"unicode"
)

var gtinProperties = []string{"gtin13", "gtin", "gtin12", "gtin14", "gtin8", "isbn"}

func (in *interpreter) addProduct(item *Item, listed bool) {
	if len(in.Products) == maxProducts {
		return
	}
	group := in.get(item, "isvariantof").Item
	p := Product{
		Source: item.Source, Run: item.Run, Listed: listed,
		Name: in.text(item, "name"), URL: in.text(item, "url"),
		Brand:        cmp.Or(in.text(item, "brand"), in.text(group, "brand")),
		Manufacturer: in.text(item, "manufacturer"), Category: in.text(item, "category"), Model: in.text(item, "model"),
		SKU: in.text(item, "sku"), MPN: in.text(item, "mpn"), ProductID: in.text(item, "productid", "identifier"),
		GTIN: in.text(item, gtinProperties...),
	}
	in.addOffers(&p, item, Offer{}, 0)
	in.Products = append(in.Products, p)
}

// visitStray takes an offer that no product has, or the properties that are outside any item.
func (in *interpreter) visitStray(item *Item, at place) {
	offered := in.get(item, "itemoffered").Item
	if offered == nil {
		if !at.listed {
			in.strays = append(in.strays, item)
		}
		return
	}
	if n := len(in.Products); !in.seen[offered] && n < maxProducts {
		in.seen[offered] = true
		in.addProduct(offered, at.listed)
		in.addOffers(&in.Products[n], item, Offer{}, 1)
	}
}

// adopt gives a stray's offers to the nearest product before it, if that has none. Else it is a product itself.
func (in *interpreter) adopt(stray *Item) {
	if in.offered[stray] {
		return
	}
	var own Product
	if in.addOffers(&own, stray, Offer{}, 0); len(own.Offers) == 0 && in.text(stray, "sku", "brand") == "" {
		return
	}
	var owner *Product
	for i := range in.Products {
		if p := &in.Products[i]; !p.Listed && (owner == nil || p.Run <= stray.Run) {
			owner = p
		}
	}
	if owner != nil && len(owner.Offers) == 0 {
		owner.Offers = own.Offers
		return
	}
	in.addProduct(stray, false)
}

// addOffers adds the prices of an item and of its offers, variants and price specifications.
// outer is what the items around it say.
func (in *interpreter) addOffers(p *Product, item *Item, outer Offer, depth int) {
	const maxNesting = 5
	if item == nil || depth > maxNesting {
		return
	}
	o, first := in.terms(item, outer, depth > 0), len(p.Offers)
	in.addPrice(p, o, in.get(item, "price"), o.Role)
	in.addPrice(p, o, in.get(item, "lowprice"), Lowest)
	in.addPrice(p, o, in.get(item, "highprice"), Highest)
	for part := range in.properties(item) {
		switch part.Name {
		case "offers", "offerdetails", "hasvariant", "pricespecification":
			if inner := in.resolve(part.Item); inner != nil {
				in.seen[inner], in.offered[inner] = true, true
				in.addOffers(p, inner, o, depth+1)
			}
		}
	}
	if len(p.Offers) == first && first < maxOffers && (o.Availability != outer.Availability || o.Currency != outer.Currency) {
		p.Offers = append(p.Offers, o)
	}
}

// terms returns all of an item's offer but its price.
func (in *interpreter) terms(item *Item, o Offer, isNested bool) Offer {
	o.Currency = cmp.Or(in.text(item, "pricecurrency", "currency"), o.Currency)
	o.Availability = cmp.Or(in.enumerated(item, "availability"), o.Availability)
	switch in.enumerated(item, "pricetype") {
	case "listprice", "strikethroughprice", "msrp", "srp", "rrp", "regularprice":
		o.Role = Former
	default:
		if in.get(item, "referencequantity").Name != "" {
			o.Role = PerUnit
		}
	}
	if isNested {
		offered := in.get(item, "itemoffered").Item
		o.Name = cmp.Or(in.text(item, "name"), in.text(offered, "name"), o.Name)
		o.URL = cmp.Or(in.text(item, "url"), in.text(offered, "url"), o.URL)
		o.SKU = cmp.Or(in.text(item, "sku"), in.text(offered, "sku"), o.SKU)
		o.GTIN = cmp.Or(in.text(item, gtinProperties...), in.text(offered, gtinProperties...), o.GTIN)
	}
	return o
}

func (in *interpreter) addPrice(p *Product, o Offer, price Property, role PriceRole) {
	if price.Item != nil {
		price = in.get(price.Item, "price", "value")
	}
	if price.Text != "" && len(p.Offers) < maxOffers {
		o.Price, o.Shown, o.Role = price.Text, price.Shown, role
		p.Offers = append(p.Offers, o)
	}
}

// enumerated returns the letters of a property's local name, in lower case: "instock" for "schema:InStock".
func (in *interpreter) enumerated(item *Item, name string) string {
	p := in.get(item, name)
	if p.Item != nil {
		p.Text = cmp.Or(p.Item.id, p.Item.Type)
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, string(localName([]byte(p.Text))))
}
