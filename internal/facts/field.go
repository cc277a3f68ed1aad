package facts

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/result"
)

// Field is a fact that has a ranker. A field's candidates may depend on the values of those before it.
type Field uint8

// The fields.
const (
	Name Field = iota
	Price
	Currency
	Availability
	Brand
	Category
	SKU
	GTIN
	Subject
	SubjectBrand
	Rating
	FieldCount
)

// The fields of a product on sale, and those of a review.
var (
	ProductFields = []Field{Name, Price, Currency, Availability, Brand, Category, SKU, GTIN}
	ReviewFields  = []Field{Subject, SubjectBrand, Rating}
)

var fieldNames = [FieldCount]string{"name", "price", "currency", "availability", "brand", "category", "sku", "gtin", "subject", "subject-brand", "rating"}

// String returns the name of the field's ranker.
func (f Field) String() string { return fieldNames[f] }

// Key returns the field's name in a row.
func (f Field) Key() string {
	switch f {
	case Subject:
		return Name.String()
	case SubjectBrand:
		return Brand.String()
	default:
		return f.String()
	}
}

// Same reports whether two values of the field mean the same.
func (f Field) Same(a, b string) bool {
	switch f {
	case Price:
		x, isX := new(big.Rat).SetString(a)
		y, isY := new(big.Rat).SetString(b)
		return isX && isY && x.Cmp(y) == 0
	case Rating:
		x, y := parseRating(a), parseRating(b)
		return math.Abs(x.Value/x.Best-y.Value/y.Best) < 1e-6
	default:
		return phrase.Bare(a) == phrase.Bare(b)
	}
}

// parseRating reads "8.5/10". Anything else is zero.
func parseRating(text string) result.Rating {
	valueText, bestText, _ := strings.Cut(text, "/")
	value, valueErr := strconv.ParseFloat(valueText, 64)
	best, bestErr := strconv.ParseFloat(bestText, 64)
	if valueErr != nil || bestErr != nil || !(0 <= value && value <= best && best < math.MaxInt32) {
		return result.Rating{}
	}
	return result.Rating{Value: value, Best: best}
}

// Sought returns the fields that a page has. An empty label stands for a kind that the caller gave.
func Sought(label result.Label, kind result.Kind) []Field {
	switch {
	case kind == "product" && label != result.Review && label != result.Other:
		return ProductFields
	case (kind == "single" || kind == "software") && label != result.Shop && label != result.Other:
		return ReviewFields
	}
	return nil
}

// Values are a page's facts. One that is not found is empty.
type Values [FieldCount]string

// Product returns the values as callers get them, or nil if there are none.
func (v *Values) Product() *result.Product {
	if *v == (Values{Availability: v[Availability]}) { // which a page that says nothing has too
		return nil
	}
	return &result.Product{
		Name: v[Name] + v[Subject], Brand: v[Brand] + v[SubjectBrand], Category: v[Category], Price: v[Price], Currency: v[Currency],
		Availability: result.Availability(v[Availability]), SKU: v[SKU], GTIN: v[GTIN], Rating: parseRating(v[Rating]),
	}
}

// ValuesOf returns some fields of a product, which may be nil.
func ValuesOf(p *result.Product, fields []Field) (v Values) {
	if p == nil {
		return v
	}
	all := Values{p.Name, p.Price, p.Currency, string(p.Availability), p.Brand, p.Category, p.SKU, p.GTIN, p.Name, p.Brand}
	if p.Rating.Best > 0 {
		all[Rating] = strconv.FormatFloat(p.Rating.Value, 'f', -1, 64) + "/" + strconv.FormatFloat(p.Rating.Best, 'f', -1, 64)
	}
	for _, f := range fields {
		v[f] = all[f]
	}
	return v
}
