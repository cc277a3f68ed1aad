package offer

import (
	"strings"

	"github.com/pageclass/pageclass/internal/markup"
	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/sheet"
)

// Availabilities lists "in_stock" and "out_of_stock". price is the one that was chosen, or empty.
func (f *Finder) Availabilities(l *rank.List, price string) {
	button := readStockButton(f.sheet, f.anchor)
	text := readStockText(f.sheet, f.anchor, button.run)
	claim := claimedStock(f.sheet, f.name)

	// Markup and stock labels are often fixed in a template. A button that refuses the order overrules them.
	if !button.refuses {
		l.Add(string(result.InStock))
		l.If("in-stock-by-default", true)
		l.If("declared-in-stock", claim == result.InStock)
		l.If("text-says-in-stock", text.first == result.InStock)
		l.If("buy-button-works", button.works)
		l.If("has-price", price != "")
	}

	l.Add(string(result.OutOfStock))
	l.If("declared-sold-out", claim == result.OutOfStock || button.refuses)
	l.If("button-says-sold-out", button.soldOut)
	l.If("text-says-sold-out", text.first == result.OutOfStock)
	l.If("sold-out-and-no-buy-button", !button.works && (button.soldOut || text.soldOut))
	l.If("offers-to-notify", text.notifies && !button.works)
	l.If("buy-button-disabled", button.disabled)
}

// stockButton is the state of the main buy control.
type stockButton struct {
	run                      int // or -1
	works, disabled, soldOut bool
	refuses                  bool // it is shown, disabled, and says only that the product is sold out
}

func readStockButton(s *sheet.Sheet, anchor int) stockButton {
	i, ok := buyButton(s, anchor)
	if !ok {
		return stockButton{run: -1}
	}
	c := s.Controls[i]
	_, foreign := anchorPlace(s, anchor)
	if c.Context&foreign != 0 {
		return stockButton{run: -1}
	}
	says := labelSays(s, c)
	b := stockButton{run: int(c.Run), disabled: c.Disabled, soldOut: says&(saysSoldOut|saysBuy) == saysSoldOut}
	b.works = !b.disabled && !b.soldOut && says&saysNotify == 0
	b.refuses = b.disabled && b.soldOut
	return b
}

// stockText is what the text around the product's name and its buy button says.
type stockText struct {
	first             result.Availability // nearest to the name
	soldOut, notifies bool
}

func readStockText(s *sheet.Sheet, anchor, button int) (t stockText) {
	const before, after, pastButton, farthest = 6, 60, 12, 200 // runs
	name, foreign := anchorPlace(s, anchor)
	foreign |= sheet.Option | sheet.ForReader | sheet.Struck
	end := name + after
	if button >= name {
		end = min(button+pastButton, name+farthest)
	}
	for i := max(name-before, 0); i < min(end, len(s.Runs)); i++ {
		if s.Runs[i].Context&foreign != 0 {
			continue
		}
		says := stockWordsIn(s.Run(i))
		t.soldOut = t.soldOut || says&saysSoldOut != 0
		t.notifies = t.notifies || says&saysNotify != 0
		if t.first == "" {
			t.first = stockSaid(says)
		}
	}
	return t
}

func stockSaid(says phrase.Lists) result.Availability {
	switch {
	case says&saysSoldOut != 0:
		return result.OutOfStock
	case says&saysInStock != 0:
		return result.InStock
	}
	return ""
}

// claimedStock returns what markup says, or else the metas, if anything.
func claimedStock(s *sheet.Sheet, name string) result.Availability {
	if p := s.MainProduct(name); p != nil {
		offers := p.Offers
		if i, ok := selectedOffer(s, p); ok {
			offers = offers[i : i+1]
		}
		if claim := stockOfOffers(offers); claim != "" {
			return claim
		}
	}
	for _, m := range s.Metas {
		if strings.HasSuffix(m.Key, ":availability") {
			return stockOfTerm(phrase.Bare(m.Content[strings.LastIndexByte(m.Content, '/')+1:]))
		}
	}
	return ""
}

// stockOfOffers counts a product as in stock if any of its offers is.
func stockOfOffers(offers []markup.Offer) (claim result.Availability) {
	for _, o := range offers {
		switch stockOfTerm(o.Availability) {
		case result.InStock:
			return result.InStock
		case result.OutOfStock:
			claim = result.OutOfStock
		}
	}
	return claim
}

// stockOfTerm reads a value of schema.org or Open Graph, in lower case and with letters only.
func stockOfTerm(term string) result.Availability {
	switch term {
	case "instock", "limitedavailability", "onlineonly", "instoreonly", "preorder", "presale", "backorder",
		"madetoorder", "available", "availablefororder":
		return result.InStock
	case "outofstock", "soldout", "discontinued", "oos", "unavailable":
		return result.OutOfStock
	}
	return ""
}
