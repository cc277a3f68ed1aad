// Package markup reads what a page states in schema.org terms, be it as JSON-LD, microdata or RDFa.
package markup

// Source is the syntax that an item was written in.
type Source uint8

// The sources.
const (
	JSONLD    Source = iota
	Microdata        // or RDFa
)

// Item is a thing that markup describes.
type Item struct {
	// Type is in lower case and has no namespace, as in "product". It may be empty.
	Type   string
	Source Source
	// Run is the number of runs of the page's text that come before the item.
	Run        int
	Properties []Property

	id   string // by which JSON-LD refers to it
	size int    // the memory that a top-level item of JSON-LD takes, roughly
}

// Property is one value of an item. A property with several values occurs several times.
type Property struct {
	Name string // in lower case and with no namespace, as in "pricecurrency"
	Text string // with its spaces tidied; a JSON number as it was written
	Item *Item  // in place of Text
	// Shown is set if Text is that of an element, and so written for people and by their conventions.
	Shown bool
}
