package offer

import (
	_ "embed"

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/sheet"
)

//go:embed price.txt
var priceCueFile string

var priceCues = phrase.Embedded(priceCueFile,
	"instalment", "per-unit", "condition", "net", "price", "now", "was", "saving", "from", "shipping")

// priceCueFeatures has the feature for each list of priceCues.
var priceCueFeatures = [...]string{
	"says-instalment", "says-per-unit", "says-condition", "says-net",
	"says-price", "says-now", "says-was", "says-saving", "says-from", "says-shipping",
}

// The lists whose words count after a price too. There, the others lead the next price.
const (
	saysInstalment phrase.Lists = 1 << iota
	saysPerUnit
	saysCondition
	saysNet

	trailingCues = saysInstalment | saysPerUnit | saysCondition | saysNet
)

// cuesBeside returns the lists of the words that lead or trail a sighting.
func (f *Finder) cuesBeside(i int) phrase.Lists {
	const reachBefore, reachAfter = 48, 24 // in bytes
	s, this := f.sheet, &f.sightings[i]
	line := &s.Lines[this.line]
	from, to := int(line.From), int(line.To)
	if this.From <= from && this.line > 0 && isLabel(&s.Lines[this.line-1]) {
		from = int(s.Lines[this.line-1].From)
	}
	if i > 0 {
		from = max(from, f.sightings[i-1].To)
	}
	if i+1 < len(f.sightings) {
		to = min(to, f.sightings[i+1].From)
	}
	before := s.Text[min(max(from, this.From-reachBefore), this.From):this.From]
	after := s.Text[this.To:max(min(to, this.To+reachAfter), this.To)]
	cues := priceCues().In(before) | priceCues().In(after)&trailingCues
	if hasTimes(before) {
		cues |= saysInstalment
	}
	return cues
}

func isLabel(line *sheet.Line) bool {
	const maxLength = 40
	return line.To-line.From <= maxLength && line.Any&(sheet.H1|sheet.Link|sheet.Button) == 0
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
