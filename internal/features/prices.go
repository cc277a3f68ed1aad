package features

import "github.com/pageclass/pageclass/internal/terms"

const (
	maxPriceTagTokens = 7  // a price in a longer text is mentioned, not asked
	imageReach        = 40 // words from a picture to the price on the same card
)

// findPrices counts each number next to a currency, which may be in the text before.
func (x *Extractor) findPrices(tokens []terms.Token, marks terms.Marks) {
	const money = terms.Currency | markCurrency
	if (marks|x.lastMarks)&money == 0 {
		x.lastMarks = tokens[len(tokens)-1].Marks
		return
	}
	for _, token := range tokens {
		last, this := x.lastMarks, token.Marks
		switch {
		case last&money != 0 && this&terms.Number != 0, last&terms.Number != 0 && this&money != 0:
			x.countPrice(len(tokens) <= maxPriceTagTokens)
			x.lastMarks = 0
		default:
			x.lastMarks = this
		}
	}
}

func (x *Extractor) countPrice(standsAlone bool) {
	x.count(prices)
	if !standsAlone || x.within(inFurniture) {
		return
	}
	x.count(lonePrices)
	if x.imageAt > x.priceAt && x.words-x.imageAt < imageReach {
		x.count(pricedCards)
	}
	x.priceAt = x.words
}
