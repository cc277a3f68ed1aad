package offer

import (
	_ "embed"
	"strings"

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/sheet"
)

//go:embed price.txt
var priceCueFile string

var priceCues = phrase.Embedded(priceCueFile,
	"instalment", "per-unit", "condition", "net", "off", "saving", "was", "shipping", "from", "now", "price")

// The lists of priceCues.
const (
	saysInstalment phrase.Lists = 1 << iota
	saysPerUnit
	saysCondition
	saysNet
	saysOff
	saysSaving
	saysWas
	saysShipping
	saysFrom
	saysNow
	saysPrice

	// trailingCues count after a price too. There, the others lead the next price.
	trailingCues = saysInstalment | saysPerUnit | saysCondition | saysNet | saysOff
	// otherSumCues say that an amount is not the product's whole and present price.
	otherSumCues = saysInstalment | saysPerUnit | saysNet | saysOff | saysSaving | saysWas | saysShipping
)

// cuesBeside returns the lists of the words that lead or trail a sighting.
func (f *Finder) cuesBeside(i int) phrase.Lists {
	const reach = 48 // in bytes
	s, this := f.sheet, &f.sightings[i]
	line := &s.Lines[this.line]
	from, to := int(line.From), int(line.To)
	if this.From <= from && this.line > 0 && f.isLabel(this.line-1) {
		from = int(s.Lines[this.line-1].From)
	}
	if i > 0 {
		from = max(from, f.sightings[i-1].To)
	}
	if i+1 < len(f.sightings) {
		to = min(to, f.sightings[i+1].From)
	}
	before := s.Text[min(max(from, this.From-reach), this.From):this.From]
	after := s.Text[this.To:max(to, this.To)]
	cues := priceCues().In(before)&^saysOff | priceCues().AtStart(strings.TrimLeft(after, " (*")).Lists&trailingCues
	if this.near&sheet.Sale != 0 || i > 0 && f.sightings[i-1].context&^this.context&sheet.Struck != 0 {
		cues &^= saysWas // it speaks of the price before
	}
	if hasTimes(before) {
		cues |= saysInstalment
	}
	return cues
}

// isLabel reports whether a line introduces the next.
func (f *Finder) isLabel(i int) bool {
	const maxLength = 40
	text := f.sheet.Line(i)
	return len(text) <= maxLength && (strings.HasSuffix(text, ":") || f.sheet.Lines[i].All&(sheet.Price|sheet.Cell) != 0)
}

// hasTimes reports whether a text has a count of instalments, as in "10x".
func hasTimes(text string) bool {
	for i := 1; i < len(text); i++ {
		if text[i]|0x20 == 'x' && text[i-1]-'0' <= 9 && (i+1 == len(text) || text[i+1] == ' ') {
			return true
		}
	}
	return false
}
