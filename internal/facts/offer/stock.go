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
		l.If("markup-says-in-stock", claim == result.InStock)
		l.If("buy-button-works", button.works)
		l.If("has-price", price != "")
	}

	l.Add(string(result.OutOfStock))
	l.If("markup-or-button-says-sold-out", claim == result.OutOfStock || button.refuses)
	l.If("text-says-sold-out", text.soldOut)
	l.If("sold-out-and-no-buy-button", !button.works && (button.soldOut || text.soldOut))
	l.If("offers-to-notify", text.notifies && !button.works)
}

// stockButton is the state of the main buy control.
type stockButton struct {
	run            int // or -1
	works, soldOut bool
	refuses        bool // it is shown, disabled, and says only that the product is sold out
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
	b := stockButton{run: int(c.Run), soldOut: says&(saysSoldOut|saysBuy) == saysSoldOut}
	b.works = !c.Disabled && says&saysBuy != 0
	b.refuses = c.Disabled && b.soldOut
	return b
}

// stockText is what the text around the product's name and its buy button says.
type stockText struct {
	soldOut  bool // by the first words on stock: later ones tend to be about variants or stores
	notifies bool
}

func readStockText(s *sheet.Sheet, anchor, button int) (t stockText) {
	const before, after, pastButton, farthest = 6, 60, 12, 200 // runs
	const badge = sheet.Price | sheet.SoldOut
	name, foreign := anchorPlace(s, anchor)
	foreign |= sheet.Hidden | sheet.Option | sheet.ForReader | sheet.Struck
	end := name + after
	if button >= name {
		end = min(button+pastButton, name+farthest)
	}
	inStock := false
	for i := max(name-before, 0); i < min(end, len(s.Runs)); i++ {
		// Themes keep a "Sold out" badge beside every price, and show it by a style sheet.
		if r := s.Runs[i]; r.Context&foreign != 0 || r.Near&badge == badge {
			continue
		}
		says := stockWordsIn(s.Run(i))
		if s.Runs[i].Context&sheet.Button != 0 && i != button {
			says &= saysNotify // its stock is that of a size or a colour
		}
		t.soldOut = t.soldOut || !inStock && says&saysSoldOut != 0
		t.notifies = t.notifies || says&saysNotify != 0
		inStock = inStock || says&saysInStock != 0
	}
	return t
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
