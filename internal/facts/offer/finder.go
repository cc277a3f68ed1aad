// Package offer finds the candidates for what a product page offers: the price, its currency and the state of stock.
package offer

import (
	"github.com/pageclass/pageclass/internal/price"
	"github.com/pageclass/pageclass/internal/sheet"
)

// Finder lists candidates with their evidence. The zero value is ready for Reset, which keeps its memory.
type Finder struct {
	sheet  *sheet.Sheet
	name   string
	anchor int // the line that shows the name, or -1

	buyLine int // that of the main buy button, or -1
	locale  price.Locale
	// statements are the prices in markup and metas, and sightings those in the text, in the page's order.
	statements []statement
	sightings  []sighting
	prices     []priceCandidate
	currencies []string
}

// Reset turns to a page whose product has a name, which may be empty.
func (f *Finder) Reset(s *sheet.Sheet, name string) {
	f.sheet, f.name, f.anchor = s, name, s.LineOf(name)
	f.locale = price.NewLocale(s.Lang, s.Host())
	f.buyLine = f.findBuyLine()
	f.readStatements()
	f.readSightings()
}

func (f *Finder) findBuyLine() int {
	s := f.sheet
	i, ok := buyButton(s, f.anchor)
	if !ok || len(s.Runs) == 0 {
		return -1
	}
	return int(s.Runs[min(int(s.Controls[i].Run), len(s.Runs)-1)].Line)
}
