package result

// Extraction is a page's classification with its facts. A fact that is not found is empty.
type Extraction struct {
	Result
	Title     string `json:"title,omitempty"`
	Canonical string `json:"canonical,omitempty"`
	// Product is nil unless the page sells or reviews one product.
	Product *Product `json:"product,omitempty"`
}

// Product is what a page sells or reviews.
type Product struct {
	Name     string `json:"name,omitempty"`
	Brand    string `json:"brand,omitempty"`
	Category string `json:"category,omitempty"`
	// Price is what a buyer pays now, as a decimal such as "39.00", and Currency its ISO 4217 code.
	Price        string       `json:"price,omitempty"`
	Currency     string       `json:"currency,omitempty"`
	Availability Availability `json:"availability,omitempty"`
	SKU          string       `json:"sku,omitempty"`
	GTIN         string       `json:"gtin,omitempty"`
	// Rating is the reviewer's own, and zero if there is none.
	Rating Rating `json:"rating,omitzero"`
}

// Availability says whether a product can be ordered.
type Availability string

// The availabilities.
const (
	InStock    Availability = "in_stock" // also by pre-order or back-order
	OutOfStock Availability = "out_of_stock"
)

// Rating is a score of Value out of Best.
type Rating struct {
	Value float64 `json:"value"`
	Best  float64 `json:"best"`
}

// FactExplanation takes apart the score by which a fact was chosen. It is the sum of the contributions, and above zero.
type FactExplanation struct {
	Field string  `json:"field"`
	Value string  `json:"value"`
	Score float64 `json:"score"`
	// Contributions run from the one most for the value to the one most against it.
	Contributions []Contribution `json:"contributions"`
}
