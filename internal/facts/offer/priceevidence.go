package offer

import (
	"math"

	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

// landmarks are the sightings in plain view that stand out by their place. Each is an amount in millionths, or zero.
type landmarks struct {
	firstAfterName, lastBeforeBuy int64
}

func (f *Finder) findLandmarks() (marks landmarks) {
	for i := range f.sightings {
		s := &f.sightings[i]
		if s.context&aside != 0 || !s.isPresentPrice() || s.Millionths == 0 {
			continue
		}
		if s.line <= f.buyLine {
			marks.lastBeforeBuy = s.Millionths
		}
		if s.line >= f.anchor && marks.firstAfterName == 0 && !f.compareWithNeighbours(i).isReduced {
			marks.firstAfterName = s.Millionths
		}
	}
	return marks
}

func describeSource(l *rank.List, s source) {
	l.If("in-markup", s&(asCurrent|asLowest) != 0)
	l.If("in-json-ld", s&inJSONLD != 0)
	l.If("in-meta", s&inMeta != 0)
	l.If("leading-offer", s&inLeadingOffer != 0)
	l.If("lowest-offer", s&asLowest != 0)
	l.If("highest-list-or-unit-offer", s&asOtherSum != 0 && s&(asCurrent|asLowest) == 0)
	l.If("offer-under-other-name", s == ofOtherProduct)
}

func (f *Finder) describePlace(l *rank.List, c *priceCandidate, marks landmarks) {
	s := &f.sightings[c.best]
	l.Set("times-in-text", math.Log(float64(c.sightings)))
	l.If("first-after-name", c.Millionths == marks.firstAfterName)
	l.If("last-before-buy-button", c.Millionths == marks.lastBeforeBuy)
	if f.anchor >= 0 {
		l.Set("near-name", closeness(s.line-f.anchor))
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
	l.If("hidden", s.context&sheet.Hidden != 0)
	l.If("in-card", s.context&sheet.Card != 0)
	l.If("in-furniture", s.context&(sheet.Furniture|sheet.Popup) != 0)
	l.If("in-product-class", s.context&sheet.Product != 0)
	l.If("marked-as-price", s.near&sheet.Price != 0 || s.cues&saysPrice != 0)
	l.If("marked-as-sale", s.near&sheet.Sale != 0 || s.cues&saysNow != 0)
	l.If("regular-class", s.near&sheet.Regular != 0)
	line := &f.sheet.Lines[s.line]
	l.Set("share-of-line", min(1, float64(s.To-s.From)/float64(line.To-line.From)))
	l.If("former-or-other-sum", !s.isPresentPrice())
	l.If("says-condition", s.cues&saysCondition != 0)
	l.If("says-from", s.cues&saysFrom != 0)
	c := f.compareWithNeighbours(i)
	l.If("below-former-neighbour", c.isBelowFormer)
	l.If("above-neighbour", c.isAbove)
}

// comparison is how a sighting stands to those beside it.
type comparison struct {
	isBelowFormer, isAbove bool
	// isReplaced is set if it is a former price and its successor is there.
	isReplaced bool
	// isReduced is set if a lower price follows that is more clearly marked as the price to pay.
	isReduced bool
}

func (f *Finder) compareWithNeighbours(i int) (c comparison) {
	const reach, reachInLines = 2, 3
	this := &f.sightings[i]
	for j := max(i-reach, 0); j < min(i+1+reach, len(f.sightings)); j++ {
		other := &f.sightings[j]
		if max(other.line-this.line, this.line-other.line) > reachInLines || other.context&^this.context&sheet.Hidden != 0 {
			continue
		}
		c.isBelowFormer = c.isBelowFormer || other.isFormer() && other.Millionths > this.Millionths
		if other.Millionths >= this.Millionths || other.Millionths == 0 || !other.isPresentPrice() {
			continue
		}
		c.isReplaced = this.isFormer()
		// A half or less is more often an instalment or an accessory than a reduction.
		if other.Millionths*2 > this.Millionths {
			c.isAbove = true
			c.isReduced = c.isReduced || j > i && other.cues&saysCondition == 0 &&
				(other.cues&saysNow != 0 || other.near&^this.near&(sheet.Sale|sheet.Price) != 0)
		}
	}
	return c
}
