package counts

import (
	"slices"

	"github.com/pageclass/pageclass/internal/page"
	"github.com/pageclass/pageclass/internal/terms"
)

const (
	maxPriceTagTokens = 7  // a price in a longer text is mentioned, not asked
	imageReach        = 40 // words from a picture to the price on the same card
)

// prices counts each number next to a currency.
type prices struct {
	last terms.Token // of the passage before, unless it was part of a price
	// asked has the prices that stand alone: the last before the passage, and then those in it.
	asked []askedPrice
}

type askedPrice struct{ run, place int }

func (x *prices) reset() { x.last, x.asked = 0, append(x.asked[:0], askedPrice{-1, -1 << 30}) }

func (x *prices) read(p *page.Passage, m *measures) {
	x.asked = append(x.asked[:0], askedPrice{-1, x.asked[len(x.asked)-1].place})
	if len(p.Tokens) == 0 {
		return
	}
	taken := -1 // the last token that is part of a price
	if first := p.Tokens[0]; x.last.Has(terms.Currency) && first.Has(terms.Number) || x.last.Has(terms.Number) && first.Has(terms.Currency) {
		taken = 0
		x.count(p, taken, m)
	}
	for _, currency := range p.Marked(terms.Currency) {
		switch i := int(currency); {
		case i <= taken:
			continue
		case i-1 > taken && p.Tokens[i-1].Has(terms.Number):
			taken = i
		case i+1 < len(p.Tokens) && p.Tokens[i+1].Has(terms.Number):
			taken = i + 1
		default:
			continue
		}
		x.count(p, taken, m)
	}
	if x.last = 0; taken < len(p.Tokens)-1 {
		x.last = p.Tokens[len(p.Tokens)-1]
	}
}

func (x *prices) count(p *page.Passage, lastToken int, m *measures) {
	index := p.RunOf(uint16(lastToken))
	run := &p.Runs[index]
	place := p.Place(run.From)
	inRegion := &m[p.Region(index, place)]
	inRegion[allPrices]++
	if run.To-run.From > maxPriceTagTokens || run.Context&page.InFurniture != 0 {
		return
	}
	inRegion[lonePrices]++
	if image := p.ImageBefore(index); image > x.asked[len(x.asked)-1].place && place-image < imageReach {
		inRegion[pricedCards]++
	}
	x.asked = append(x.asked, askedPrice{index, place})
}

// lastAsked returns the place of the last price that stands alone in the first runs of the passage, or before.
func (x *prices) lastAsked(runs int) int {
	after, _ := slices.BinarySearchFunc(x.asked, runs, func(p askedPrice, runs int) int { return p.run - runs })
	return x.asked[after-1].place
}
