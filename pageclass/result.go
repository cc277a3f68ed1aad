package pageclass

import (
	"fmt"
	"strings"

	"github.com/pageclass/pageclass/model"
)

// Result is the judgement of one page.
type Result struct {
	Label Label `json:"label"`
	// Reason says why the label is Unknown, and is otherwise empty.
	Reason string `json:"reason,omitempty"`
	// Lang is "en", "ru" or "other". A page in another language is judged on its markup,
	// URL and structure, not on its words.
	Lang string `json:"lang,omitempty"`
	// Charset is the encoding that the page was read in.
	Charset string `json:"charset,omitempty"`
	// Shop and Review are zero where that SVM did not judge the page.
	Shop   model.Score `json:"shop,omitzero"`
	Review model.Score `json:"review,omitzero"`
	// Model is the ID of the model that judged the page.
	Model string `json:"model,omitempty"`
}

// Explanation is a result with its margins taken apart.
type Explanation struct {
	Result
	// WhyShop and WhyReview are zero where that SVM did not judge the page.
	WhyShop   model.Explanation `json:"why_shop,omitzero"`
	WhyReview model.Explanation `json:"why_review,omitzero"`
}

// Label is the class of a page.
type Label uint8

// The labels. A page that is both a shop and a review is a Shop.
const (
	Unknown Label = iota // the page could not be judged
	Other
	Shop   // its main content offers goods that a visitor can order there
	Review // a detailed evaluation or comparison of named products
)

var labelNames = [...]string{Unknown: "unknown", Other: "other", Shop: "shop", Review: "review"}

// String returns the label in lower case.
func (l Label) String() string {
	if int(l) >= len(labelNames) {
		return fmt.Sprintf("Label(%d)", l)
	}
	return labelNames[l]
}

// MarshalText implements [encoding.TextMarshaler].
func (l Label) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a label in any case.
func (l *Label) UnmarshalText(text []byte) error {
	for label, name := range labelNames {
		if strings.EqualFold(strings.TrimSpace(string(text)), name) {
			*l = Label(label)
			return nil
		}
	}
	return fmt.Errorf("label %q is not shop, review or other", text)
}

// LabelOf returns the label that the two scores of a page give it.
func LabelOf(shop, review model.Score) Label {
	switch {
	case shop.Match:
		return Shop
	case review.Match:
		return Review
	default:
		return Other
	}
}
