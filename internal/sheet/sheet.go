// Package sheet keeps, while a page streams by, a bounded record of the places where its facts may stand.
package sheet

import (
	"slices"

	"github.com/pageclass/pageclass/internal/markup"
)

// MaxValue is the length in bytes of the longest title, meta or markup value that is kept.
const MaxValue = 1 << 10

// Sheet is what a page says. Each stretch of white space is one plain space. Only Text may have bytes that are not UTF-8.
type Sheet struct {
	// URL is the caller's, or else the canonical one. Canonical is absolute if URL is.
	URL, Canonical string
	Title          string
	// Lang is the page's language tag in lower case, such as "es-cl": the caller's, or else that of its html element.
	Lang string
	// Metas are the description, the keywords, and those of Open Graph, Twitter cards and the like.
	Metas []Meta
	markup.Statements

	// Text is the text of the body, with a line feed after each line. On a very long
	// page it leaves out menus and the ends of paragraphs, and then all that follows.
	Text  string
	Lines []Line
	Runs  []Run
	// Headlines are the lines that are in an h1.
	Headlines []int
	Controls  []Control
}

// Meta is a meta element. Its key is in lower case, as in "og:title".
type Meta struct{ Key, Content string }

// Line is the text of a block, or of a part of one between line breaks.
type Line struct {
	From, To         int32 // in Text
	FirstRun, EndRun int32
	Any, All         Context // of its runs
}

// Run is text that no tag parts. It has no space at its ends. Runs of a line that the page does not
// part with white space are adjacent in Text, so "19<sup>99</sup>" is two runs that read "1999".
type Run struct {
	From, To int32 // in Text
	Line     int32
	Context  Context // of all the elements around it
	Near     Context // of the innermost few alone
}

// Control is a button, or an input that submits a form.
type Control struct {
	Run      int32  // how many runs come before it
	EndRun   int32  // and before its end
	Label    string // of an input; a button's is in its runs
	Context  Context
	Disabled bool
}

// Context is what elements say of their content: by their names, or by the words of their class, id and itemprop.
type Context uint32

// The contexts.
const (
	Hidden    Context = 1 << iota // by an attribute, a style or a usual class name
	ForReader                     // shown to screen readers only
	Struck                        // a del, an s, a style that strikes, or a name such as "old" or "was" beside "price"
	Raised                        // a sup, or a name such as "cents"
	Furniture                     // a site's header, menus, footer and sidebars
	Link
	Button
	Option
	H1
	Heading // h2 to h6
	Bold
	Cell // of a table or a description list
	ListItem

	// The rest come from names alone.
	Card       // one of several products: related, carousel, tile, upsell
	Cart       // cart, basket, minicart
	Buy        // add-to-cart, buy
	Product    // product, pdp, goods
	Title      // title, name, heading
	Price      // price, cost, amount
	Sale       // sale, special, final, current, now
	Regular    // regular, list, rrp, msrp, compare
	Extra      // instalment, shipping, unit, saving, tax
	Breadcrumb // breadcrumbs, crumbs
	Brand      // brand, vendor, manufacturer
	Code       // sku, mpn, ean, article number
	Stock      // stock, availability
	SoldOut    // sold-out, out-of-stock, unavailable
	Category
	Score    // rating, score, stars, verdict
	Comments // readers' comments, reviews and votes
	Popup    // dialog, modal, popup, cookie
)

// Line returns the text of a line.
func (s *Sheet) Line(i int) string { return s.Text[s.Lines[i].From:s.Lines[i].To] }

// Run returns the text of a run.
func (s *Sheet) Run(i int) string { return s.Text[s.Runs[i].From:s.Runs[i].To] }

// RunAt returns the run that holds a place in Text, or else the next, or len(s.Runs).
func (s *Sheet) RunAt(place int) int {
	i, _ := slices.BinarySearchFunc(s.Runs, place, func(r Run, place int) int { return int(r.To) - place - 1 })
	return i
}

// Label returns the text of a control.
func (s *Sheet) Label(c Control) string {
	if c.EndRun > c.Run {
		return s.Text[s.Runs[c.Run].From:s.Runs[c.EndRun-1].To]
	}
	return c.Label
}

// Meta returns the content of the first meta with the key, if there is one.
func (s *Sheet) Meta(key string) string {
	for _, m := range s.Metas {
		if m.Key == key {
			return m.Content
		}
	}
	return ""
}

// Clone returns a sheet that outlives the reading of the next page.
func (s *Sheet) Clone() *Sheet {
	c := *s
	c.Metas, c.Lines, c.Runs = slices.Clone(s.Metas), slices.Clone(s.Lines), slices.Clone(s.Runs)
	c.Headlines, c.Controls = slices.Clone(s.Headlines), slices.Clone(s.Controls)
	return &c
}
