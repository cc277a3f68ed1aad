package features

import (
	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
)

const (
	maxControlWords = 6  // a longer link that says "buy" is a headline
	priceReach      = 30 // words from a price to the control that belongs to it
)

// readControl reads the tokens last split, which label a link or a button.
func (x *Extractor) readControl(tokens []terms.Token, marks terms.Marks, c context) {
	if c&inButton != 0 && c&inFurniture == 0 {
		x.add(Button, tokens)
	}
	if len(tokens) > maxControlWords || (marks|marksOf(x.phrases))&markBuy == 0 {
		return
	}
	x.count(buyControls)
	if c&inOffsiteLink != 0 {
		x.count(offsiteBuyLinks)
		return
	}
	if c&inButton != 0 {
		x.count(buyButtons)
	}
	if x.words-x.priceAt < priceReach {
		x.count(pricedBuyControls)
	}
}

func (x *Extractor) readInput(t *skim.Tag) {
	var buf [len("password")]byte
	switch string(lowerASCII(buf[:0], t.Attr(skim.Type))) {
	case "submit", "button", "image":
		label := append(append(append(x.scratch[0][:0], t.Attr(skim.Value)...), ' '), t.Attr(skim.Alt)...)
		x.scratch[0] = label
		tokens := x.split(label)
		x.readControl(tokens, marksOf(tokens), x.outline.top().context|inButton)
	case "password":
		x.count(passwordFields)
	case "email":
		x.count(emailFields)
	case "number":
		x.count(numberFields)
	case "radio", "checkbox":
		x.count(choiceFields)
	}
}

// lowerASCII appends as much of b as dst has room for, in lower case.
func lowerASCII(dst, b []byte) []byte {
	for _, c := range b[:min(len(b), cap(dst)-len(dst))] {
		if c-'A' < 26 {
			c |= 0x20
		}
		dst = append(dst, c)
	}
	return dst
}
