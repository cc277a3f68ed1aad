package sheet

// sense is what a word of a class name means: a [Context], and above it what counts only beside another word.
type sense uint64

const (
	former sense = 1 << (32 + iota)
	current
	usual
	added
	fraction
	several
	adding
	outOf
	sold
	part     // of the page, unless the name says of what else
	modifier // as in "has-sidebar" and "no-price"
)

// context returns what a name of these senses says. alone is whether it has one word.
func (s sense) context(alone bool) Context {
	if s == 0 || s&modifier != 0 {
		return 0
	}
	c := Context(s)
	when := func(holds bool, more Context) {
		if holds {
			c |= more
		}
	}
	ofPrice := c&Price != 0 || alone
	when(ofPrice && s&former != 0, Struck)
	when(ofPrice && s&current != 0, Sale)
	when(ofPrice && s&usual != 0 || c&Price != 0 && s&several != 0, Regular)
	when(ofPrice && s&added != 0, Extra)
	when(ofPrice && s&fraction != 0, Raised)
	when(c&(Product|Price) == Product && s&several != 0, Card)
	when(s&outOf != 0 && (c&Stock != 0 || s&sold != 0), SoldOut)
	when(s&part != 0 && c == 0, Furniture)
	if c&Cart != 0 && (s&adding != 0 || c&(Product|Buy) != 0) {
		c = c&^Cart | Buy
	}
	return c
}

// senseOf is a table, which the compiler searches faster than a map.
func senseOf(word []byte) sense {
	switch string(word) {
	case "related", "similar", "upsell", "upsells", "crosssell", "cross", "recommended", "recommendations", "recommendation", "recommend",
		"carousel", "slider", "swiper", "slick", "owl", "tile", "accessories", "recently", "viewed", "bestsellers", "teaser", "miniature", "products":
		return sense(Card)
	case "card", "list", "listing", "loop", "thumb":
		return several
	case "cart", "basket", "minicart", "minibasket", "bag", "warenkorb", "panier":
		return sense(Cart)
	case "buy", "addtocart", "addtobasket", "atc", "purchase", "buybox", "tocart":
		return sense(Buy)
	case "add", "to":
		return adding
	case "product", "pdp", "goods", "prod", "produkt", "produto", "tovar":
		return sense(Product)
	case "title", "name", "heading", "headline":
		return sense(Title)
	case "price", "prices", "pricing", "cost", "amount", "money", "preis", "prix", "precio", "preco", "prezzo", "prijs", "cena", "fiyat",
		"productprice", "pricebox", "ourprice":
		return sense(Price)
	case "oldprice", "wasprice", "listprice", "strikeprice":
		return sense(Price | Struck)
	case "saleprice", "newprice", "finalprice", "specialprice":
		return sense(Price | Sale)
	case "strike", "strikethrough", "striked", "crossed":
		return sense(Struck)
	case "msrp", "rrp", "uvp", "mrp":
		return sense(Regular)
	case "installment", "installments", "instalment", "parcela", "parcelas", "cuotas", "finance", "financing", "shipping", "delivery", "saving", "savings":
		return sense(Extra)
	case "old", "was", "before", "previous", "former":
		return former
	case "sale", "special", "final", "current", "now", "new", "actual", "our", "sales", "selling", "discounted":
		return current
	case "regular", "compare", "original", "retail", "standard":
		return usual
	case "unit", "per", "save", "tax", "vat", "monthly", "credit", "bonus":
		return added
	case "cents", "cent", "decimal", "decimals", "fraction", "penny":
		return fraction
	case "breadcrumb", "breadcrumbs", "crumb", "crumbs", "bread", "pathway", "ariane", "topicpath":
		return sense(Breadcrumb)
	case "brand", "vendor", "manufacturer", "marca", "marque", "hersteller", "producer", "maker":
		return sense(Brand)
	case "sku", "mpn", "ean", "gtin", "upc", "barcode", "articul", "artikul", "reference", "productid", "code", "ordernumber":
		return sense(Code)
	case "stock", "availability", "instock", "available", "inventory":
		return sense(Stock)
	case "soldout", "outofstock", "unavailable", "oos":
		return sense(SoldOut)
	case "out":
		return outOf
	case "sold":
		return sold
	case "category", "categories", "posted":
		return sense(Category)
	case "rating", "score", "stars", "star", "verdict", "grade", "ratingvalue", "wertung", "nota", "ocena":
		return sense(Score)
	case "comment", "comments", "reviews", "testimonial", "testimonials", "votes", "vote", "aggregate":
		return sense(Comments)
	case "dialog", "modal", "popup", "cookie", "cookies", "drawer", "lightbox", "consent":
		return sense(Popup)
	case "menu", "nav", "navbar", "navigation", "megamenu", "submenu", "topbar":
		return sense(Furniture)
	case "footer", "sidebar":
		return part
	case "btn", "button":
		return sense(Button)
	case "offscreen":
		return sense(ForReader)
	case "has", "no", "with", "without":
		return modifier
	}
	return 0
}
