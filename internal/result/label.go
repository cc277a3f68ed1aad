package result

import (
	"fmt"
	"strings"
)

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

// Kind is a kind of page within a label, such as "product" or "listing". A model's kinds are those of its training rows.
type Kind string
