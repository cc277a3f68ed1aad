package offer

import (
	"slices"

	"github.com/pageclass/pageclass/internal/price"
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

const (
	maxPrices = 32
	// aside is where a price is seldom the product's present one.
	aside = unseen | sheet.Struck | sheet.Card | sheet.Option | sheet.Popup
)

// priceCandidate is an amount with all that speaks of it.
type priceCandidate struct {
	price.Amount
	source source
	// best is the sighting that is most like a product's price, or -1.
	best, sightings int
}

// Prices adds the amounts that may be what a buyer pays now.
func (f *Finder) Prices(l *rank.List) {
	f.gatherPrices()
	marks := f.findLandmarks()
	for i := range f.prices {
		c := &f.prices[i]
		l.Add(c.Format(f.likelyCurrency(c)))
		describeSource(l, c.source)
		l.If("markup-and-text-agree", c.isStated() && f.isShown(c))
		l.If("in-text", c.best >= 0)
		if c.best >= 0 {
			f.describePlace(l, c, marks)
			f.describeSighting(l, c.best)
		}
	}
}

func (c *priceCandidate) isStated() bool { return c.source&(asCurrent|asLowest) != 0 }

// isShown reports whether the text gives the amount as a present price.
func (f *Finder) isShown(c *priceCandidate) bool {
	return c.best >= 0 && f.sightings[c.best].isPresentPrice()
}

func (f *Finder) gatherPrices() {
	f.prices = f.prices[:0]
	for _, s := range f.statements {
		if s.source != ofOtherProduct {
			f.addSource(s)
		}
	}
	for i := range f.sightings {
		s := &f.sightings[i]
		if c := f.priceOf(s.Amount); c != nil {
			c.sightings++
			if c.best < 0 || f.remoteness(s) < f.remoteness(&f.sightings[c.best]) {
				c.best = i
			}
		}
	}
	for _, s := range f.statements {
		if s.source == ofOtherProduct {
			f.addSource(s)
		}
	}
	// A price that the text shows as replaced is out, even if the markup keeps it through the sale, as it often does.
	f.prices = slices.DeleteFunc(f.prices, func(c priceCandidate) bool {
		return c.best >= 0 && f.compareWithNeighbours(c.best).isReplaced
	})
}

func (f *Finder) addSource(s statement) {
	if c := f.priceOf(s.Amount); c != nil {
		c.source |= s.source
	}
}

// priceOf returns the candidate for an amount, which it adds if need be. There is none for zero, or if there are too many.
func (f *Finder) priceOf(a price.Amount) *priceCandidate {
	for i := range f.prices {
		if c := &f.prices[i]; c.Millionths == a.Millionths {
			c.HasFraction = c.HasFraction || a.HasFraction
			return c
		}
	}
	if a.Millionths == 0 || len(f.prices) == maxPrices {
		return nil
	}
	f.prices = append(f.prices, priceCandidate{Amount: a, best: -1})
	return &f.prices[len(f.prices)-1]
}

// remoteness orders the sightings of one amount: those in plain view come first, and then the closest to the name.
func (f *Finder) remoteness(s *sighting) int {
	distance := max(s.line-f.anchor, f.anchor-s.line)
	if s.context&aside != 0 {
		return distance + linesBefore
	}
	return distance
}

func (f *Finder) likelyCurrency(c *priceCandidate) string {
	if c.best >= 0 {
		return f.locale.Currency(f.sightings[c.best].Sign)
	}
	return f.locale.Currency(nil)
}
