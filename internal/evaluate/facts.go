package evaluate

import (
	"slices"

	"github.com/pageclass/pageclass/internal/facts"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/pageclass"
)

// Facts is what was extracted from a page, beside what its row of facts states.
type Facts struct {
	Truth facts.Truth // nil for a page with no row
	// Answers are those of a product page with the hint that it is one, and those of a review with no hint.
	Answers facts.Values
	// GotPrice is whether the page got a price with no hint.
	GotPrice bool
}

// FactFields returns the fields of a row of facts whose page has a label: any page but a review is a product page.
func FactFields(label pageclass.Label) []facts.Field {
	if label == pageclass.Review {
		return facts.ReviewFields
	}
	return facts.ProductFields
}

// HasFacts reports whether any case has a row of facts.
func HasFacts(r *Report) bool {
	return slices.ContainsFunc(r.Cases, func(c Case) bool { return c.facts.Truth != nil })
}

// Fact is one scored field of a case.
type Fact struct {
	Answer string
	Truth  []string // empty if the page states none
	Right  bool
}

// FactOf returns a field of a case, if its row scores that.
func FactOf(c Case, field facts.Field) (f Fact, scored bool) {
	f.Answer = c.facts.Answers[field]
	f.Truth, scored = c.facts.Truth[field]
	if f.Answer == "" {
		f.Right = len(f.Truth) == 0
	} else {
		f.Right = c.facts.Truth.Accepts(field, f.Answer)
	}
	return f, scored
}

// TallyFact counts the outcomes for a field of the rows of facts, such as "price". The label is Review for
// reviews, and Shop for product pages. A wrong answer where the page states another is a miss and a false alarm.
func (r *Report) TallyFact(label pageclass.Label, key string) (t Tally) {
	for _, field := range FactFields(label) {
		if field.Key() != key {
			continue
		}
		for _, c := range r.Cases {
			switch f, scored := FactOf(c, field); {
			case !scored:
			case !f.Right && f.Answer != "" && len(f.Truth) > 0:
				t.Misses, t.FalseAlarms = t.Misses+1, t.FalseAlarms+1
			default:
				t.add(len(f.Truth) > 0, f.Answer != "")
			}
		}
	}
	return t
}

// TallyOutOfStock counts the outcomes for the rarer availability, which the field's own figures hide.
func TallyOutOfStock(r *Report) (t Tally) {
	const outOfStock = string(result.OutOfStock)
	for _, c := range r.Cases {
		switch f, scored := FactOf(c, facts.Availability); {
		case !scored:
		case f.Right:
			t.add(f.Answer == outOfStock, f.Answer == outOfStock)
		default:
			t.add(slices.Contains(f.Truth, outOfStock), f.Answer == outOfStock)
		}
	}
	return t
}

// PriceCoverage is the share of the product pages that state a price which get one with no hint.
func PriceCoverage(r *Report) float64 {
	return r.share(gotPrice, func(c Case) bool { return len(c.facts.Truth[facts.Price]) > 0 })
}

// StrayPriceRate is the share of the pages labelled Other that get a price with no hint.
func StrayPriceRate(r *Report) float64 {
	return r.share(gotPrice, func(c Case) bool { return c.Truth == pageclass.Other })
}

func gotPrice(c Case) bool { return c.facts.GotPrice }
