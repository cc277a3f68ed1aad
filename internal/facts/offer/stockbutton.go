package offer

import (
	_ "embed" // for the word list

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/sheet"
)

//go:embed stock.txt
var stockFile string

var stockPhrases = phrase.Embedded(stockFile, "buy", "in", "out", "notify", "aside")

// The lists of stock.txt.
const (
	saysBuy phrase.Lists = 1 << iota
	saysInStock
	saysSoldOut
	saysNotify
)

// maxStockText is the length in bytes of the longest label or line that is read for stock words.
const maxStockText = 120

// buyButton returns the page's main buy control, which may be disabled or say "Sold out".
// anchor is the line of the product's name, or -1.
func buyButton(s *sheet.Sheet, anchor int) (index int, ok bool) {
	// Each doubt about a control counts as this many runs of distance from the name.
	const (
		unlabelled = 150
		hidden     = 200
		aside      = 400
		tooFar     = 1000
	)
	from, foreign := anchorPlace(s, anchor)
	least := tooFar
	for i, c := range s.Controls {
		cost := int(c.Run) - from
		if cost < 0 {
			cost *= -4 // a button mostly follows the name
		}
		if anchor < 0 {
			cost /= 4
		}
		if c.Context&foreign&sheet.Hidden != 0 {
			cost += hidden
		}
		if c.Context&foreign&^sheet.Hidden != 0 {
			cost += aside
		}
		if cost >= least {
			continue
		}
		if says := labelSays(s, c); says&(saysBuy|saysSoldOut) == 0 {
			if c.Context&sheet.Buy == 0 {
				continue
			}
			cost += unlabelled
		} else if says&saysBuy == 0 && c.Context&(sheet.Buy|sheet.Cart) == 0 {
			cost += unlabelled // perhaps that of one size
		}
		if cost < least {
			index, least = i, cost
		}
	}
	return index, least < tooFar
}

// anchorPlace returns the first run of the product's name, and the contexts that mark something
// as not the product's. One that the name has too marks nothing.
func anchorPlace(s *sheet.Sheet, anchor int) (run int, foreign sheet.Context) {
	foreign = sheet.Hidden | sheet.Card | sheet.Furniture | sheet.Popup | sheet.Comments
	if anchor < 0 {
		return 0, foreign
	}
	return int(s.Lines[anchor].FirstRun), foreign &^ s.Lines[anchor].All
}

// labelSays returns the lists of the words that a control shows. A button often holds a hidden label for each state.
func labelSays(s *sheet.Sheet, c sheet.Control) (says phrase.Lists) {
	const maxRuns = 8
	if c.EndRun <= c.Run {
		return stockWordsIn(c.Label)
	}
	for i := c.Run; i < min(c.EndRun, c.Run+maxRuns); i++ {
		if s.Runs[i].Context&^c.Context&sheet.Hidden == 0 {
			says |= stockWordsIn(s.Run(int(i)))
		}
	}
	return says
}

func stockWordsIn(text string) phrase.Lists {
	if len(text) > maxStockText {
		return 0
	}
	return stockPhrases().In(text)
}
