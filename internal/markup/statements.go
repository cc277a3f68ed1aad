package markup

// Statements is all that a page's items say of products.
type Statements struct {
	Products []Product
	Reviews  []Review
	// Trails are the breadcrumb trails, each from the site's home down.
	Trails [][]string
	// Headline and Publisher are those of the page's article or site.
	Headline, Publisher string
}

// Product is a product, a group of variants, or another thing that is offered.
type Product struct {
	Source Source
	Run    int
	// Listed is set for an entry of a list, an accessory, a similar product or the like.
	Listed                                          bool
	Name, URL, Brand, Manufacturer, Category, Model string
	SKU, MPN, ProductID, GTIN                       string
	// Offers has those within aggregate offers, lists and variants too, in the page's order.
	Offers []Offer
}

// Offer is a price and a state of stock, as the page wrote them.
type Offer struct {
	Price, Currency string
	Role            PriceRole
	Shown           bool // as in [Property]
	// Availability is in lower case and has letters only, as in "instock".
	Availability string
	// These are the offer's own, or else those of its variant.
	Name, URL, SKU, GTIN string
}

// PriceRole is what an offer's price stands for.
type PriceRole uint8

// The roles.
const (
	Current PriceRole = iota
	Lowest            // of an aggregate offer
	Highest
	Former // a list or struck-through price
	PerUnit
)

// Review is someone's opinion of a thing.
type Review struct {
	Source Source
	Run    int
	// Nested is set if it is a property of its subject, as readers' reviews mostly are.
	Nested bool
	// Siblings is how many other reviews its subject has.
	Siblings                     int
	Name, Author, Subject, Brand string
	Rating, BestRating           string
}
