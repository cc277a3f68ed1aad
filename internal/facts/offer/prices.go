package offer

import (
	"math"

	"github.com/pageclass/pageclass/internal/price"
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

const (
	maxPrices = 32
	// aside is where a price is seldom the product's present one.
	aside = unseen | sheet.Struck | sheet.Card | sheet.Option | sheet.Popup
	// neighbourLines is how far apart an old price and its new one may stand.
	neighbourLines = 3
)

// priceCandidate is an amount with all that speaks of it.
type priceCandidate struct {
	price.Amount
	source source
	// best is the sighting that is most like a product's price, or -1.
	best, sightings int
	isEverStruck    bool
}

// landmarks are the sightings in plain view that stand out by their place. Each is an amount in millionths, or zero.
type landmarks struct {
	firstAfterName, firstNamedPrice, lastBeforeBuy, highestNearName int64
}

// Prices adds the amounts that may be what a buyer pays now.
func (f *Finder) Prices(l *rank.List) {
	f.gatherPrices()
	marks := f.findLandmarks()
	var isStatedInText, isStated bool
	for _, c := range f.prices {
		if c.source&(asCurrent|asLowest) != 0 {
			isStated = true
			isStatedInText = isStatedInText || c.best >= 0 && !f.sightings[c.best].isFormer()
		}
	}
	for i := range f.prices {
		c := &f.prices[i]
		l.Add(c.Format(f.likelyCurrency(c)))
		describeSource(l, c.source)
		if c.source&(asCurrent|asLowest) == 0 {
			l.If("markup-differs", isStated)
			l.If("markup-and-text-differ", isStatedInText)
		} else {
			l.If("markup-and-text-agree", c.best >= 0 && !f.sightings[c.best].isFormer() && f.sightings[c.best].cues&otherSumCues == 0)
			l.If("text-differs", c.best < 0 && marks.firstAfterName != 0)
		}
		if c.best >= 0 {
			f.describePlace(l, c, marks)
			f.describeSighting(l, c.best)
		}
	}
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
			c.isEverStruck = c.isEverStruck || s.context&sheet.Struck != 0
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

func (f *Finder) findLandmarks() (marks landmarks) {
	for i := range f.sightings {
		s := &f.sightings[i]
		if s.context&aside != 0 || s.cues&otherSumCues != 0 || s.Millionths == 0 {
			continue
		}
		if s.line <= f.buyLine {
			marks.lastBeforeBuy = s.Millionths
		}
		if s.line < f.anchor {
			continue
		}
		if marks.firstAfterName == 0 {
			marks.firstAfterName = s.Millionths
		}
		if marks.firstNamedPrice == 0 && s.near&(sheet.Price|sheet.Extra) == sheet.Price {
			marks.firstNamedPrice = s.Millionths
		}
		if s.line <= f.anchor+linesBefore {
			marks.highestNearName = max(marks.highestNearName, s.Millionths)
		}
	}
	return marks
}

// sharedContext is that of the name. It says nothing against a price, as it comes from an element around both.
func (f *Finder) sharedContext() sheet.Context {
	if f.anchor < 0 {
		return 0
	}
	return f.sheet.Lines[f.anchor].All & (sheet.Hidden | sheet.Card | sheet.Popup | sheet.Furniture | sheet.Cart)
}

func describeSource(l *rank.List, s source) {
	l.If("in-markup", s&asCurrent != 0)
	l.If("in-json-ld", s&inJSONLD != 0)
	l.If("in-microdata", s&inMicrodata != 0)
	l.If("in-meta", s&inMeta != 0)
	l.If("first-offer", s&inFirstOffer != 0)
	l.If("first-offer-in-stock", s&inFirstStockedOffer != 0)
	l.If("selected-offer", s&inSelectedOffer != 0)
	l.If("lowest-offer", s&asLowest != 0)
	l.If("highest-offer", s&asHighest != 0)
	l.If("list-or-unit-offer", s&(asFormer|asPerUnit) != 0)
	l.If("other-product's-offer", s == ofOtherProduct)
}

func (f *Finder) describePlace(l *rank.List, c *priceCandidate, marks landmarks) {
	s := &f.sightings[c.best]
	l.Set("times-in-text", math.Log(float64(c.sightings)))
	l.If("struck-somewhere", c.isEverStruck)
	l.If("first-after-name", c.Millionths == marks.firstAfterName)
	l.If("first-in-price-class", c.Millionths == marks.firstNamedPrice)
	l.If("last-before-buy-button", c.Millionths == marks.lastBeforeBuy)
	l.If("small-beside-others", c.Millionths*2 < marks.highestNearName)
	if f.anchor >= 0 {
		l.Set("near-name", closeness(s.line-f.anchor))
		l.If("before-name", s.line < f.anchor)
	}
	if f.buyLine >= 0 {
		l.Set("near-buy-button", closeness(s.line-f.buyLine))
		l.If("after-buy-button", s.line > f.buyLine)
	}
}

// closeness falls from 1 towards 0 with a distance in lines.
func closeness(lines int) float64 {
	const halfway = 10
	return halfway / float64(halfway+max(lines, -lines))
}

func (f *Finder) describeSighting(l *rank.List, i int) {
	s := &f.sightings[i]
	l.If("no-sign", s.Sign == nil)
	l.If("former", s.isFormer())
	l.If("hidden", s.context&sheet.Hidden != 0)
	l.If("in-card", s.context&sheet.Card != 0)
	l.If("in-link", s.context&sheet.Link != 0)
	l.If("in-option", s.context&sheet.Option != 0)
	l.If("in-furniture", s.context&(sheet.Furniture|sheet.Popup) != 0)
	l.If("in-product-class", s.context&sheet.Product != 0)
	l.If("price-class", s.near&sheet.Price != 0)
	l.If("sale-class", s.near&sheet.Sale != 0)
	l.If("regular-class", s.near&sheet.Regular != 0)
	l.If("extra-class", s.near&sheet.Extra != 0)
	l.If("emphasised", s.near&(sheet.Bold|sheet.Heading|sheet.H1) != 0)
	line := &f.sheet.Lines[s.line]
	l.Set("share-of-line", min(1, float64(s.To-s.From)/float64(line.To-line.From)))
	l.If("says-other-sum", s.cues&otherSumCues != 0)
	l.If("says-saving", s.cues&(saysSaving|saysOff) != 0)
	l.If("says-instalment", s.cues&saysInstalment != 0)
	l.If("says-shipping", s.cues&saysShipping != 0)
	l.If("says-without-tax", s.cues&saysNet != 0)
	l.If("says-condition", s.cues&saysCondition != 0)
	l.If("says-from", s.cues&saysFrom != 0)
	l.If("says-price", s.cues&(saysNow|saysPrice) != 0)
	f.compareWithNeighbours(l, i)
}

// compareWithNeighbours looks for the pair of an old and a new price, which the page may not mark as such.
func (f *Finder) compareWithNeighbours(l *rank.List, i int) {
	this := &f.sightings[i]
	var isBelowFormer, isBelow, isAbove bool
	for j := max(i-2, 0); j < min(i+3, len(f.sightings)); j++ {
		other := &f.sightings[j]
		if max(other.line-this.line, this.line-other.line) > neighbourLines || other.context&^this.context&sheet.Hidden != 0 {
			continue
		}
		isBelow = isBelow || isReduction(other.Amount, this.Amount)
		isAbove = isAbove || isReduction(this.Amount, other.Amount) && other.cues&otherSumCues == 0
		isBelowFormer = isBelowFormer || other.isFormer() && other.Millionths > this.Millionths
	}
	l.If("below-former-neighbour", isBelowFormer)
	l.If("former-above-neighbour", isAbove && this.isFormer())
	l.If("below-neighbour", isBelow)
	l.If("above-neighbour", isAbove)
}

// isReduction is false of a half or less, which is more often a saving or an instalment.
func isReduction(from, to price.Amount) bool {
	return to.Millionths < from.Millionths && to.Millionths*2 > from.Millionths
}
