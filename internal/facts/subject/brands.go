package subject

import (
	"math/bits"
	"strings"

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

const (
	maxBrandWords = 3
	maxBrands     = 40
	maxLabelLine  = 80 // bytes
)

// The features of a brand.
const (
	firstWordOfName = iota
	firstWordsOfName
	wholeName
	beforeModel
	startsNameOfModel
	knownInName
	knownInHeading
	mostMentioned
	makerOfFamily
	labelledMaker
	markupBrand
	partOfKnownBrand
)

var brandFeatures = []string{
	firstWordOfName: "first-word-of-name", firstWordsOfName: "first-words-of-name", wholeName: "whole-name",
	beforeModel: "before-model-number", startsNameOfModel: "starts-name-with-digit", knownInName: "known-brand-in-name",
	knownInHeading: "known-brand-in-title", mostMentioned: "most-mentioned-brand", makerOfFamily: "maker-of-family",
	labelledMaker: "labelled-as-maker", markupBrand: "markup-brand", partOfKnownBrand: "part-of-known-brand",
}

type brand struct {
	text, bare string
	mentions   int
	evidence
}

// Brands adds the candidates for the maker of the subject with that name.
func (f *Finder) Brands(l *rank.List, name string) {
	f.brands = f.brands[:0]
	f.addNameStarts(name)
	f.addKnownBrands(name)
	f.addStatedBrands(name)
	for _, b := range f.brands {
		l.Add(b.text)
		b.addTo(l, brandFeatures)
		l.Set("mentions", damped(b.mentions))
		l.If("no-subject", name == "")
		f.describeBrandWords(l, b.text)
	}
}

// addBrand returns the candidate with a text. That is a blank one, and is not kept, if there is no text or no room.
func (f *Finder) addBrand(text string) *brand {
	bare := phrase.Bare(text)
	for i := range f.brands {
		if f.brands[i].bare == bare {
			return &f.brands[i]
		}
	}
	if bare == "" || len(f.brands) == maxBrands {
		return new(brand)
	}
	f.brands = append(f.brands, brand{text: text, bare: bare})
	return &f.brands[len(f.brands)-1]
}

func (f *Finder) addNameStarts(name string) {
	t := nextToken(name, 0)
	for t.isNumber() || t.isLower() && t.script != latin { // a car's year, or the kind of thing
		t = nextToken(name, t.to)
	}
	from := t.from
	known := from + phrase.Brands().AtStart(name[from:]).To
	for n := 0; n < maxBrandWords && t.script != noScript; n++ {
		next := nextToken(name, t.to)
		b := f.addBrand(strings.TrimSuffix(strings.TrimSuffix(name[from:t.to], "'s"), "’s"))
		b.note(firstWordOfName, n == 0)
		b.note(firstWordsOfName, n > 0)
		b.note(wholeName, next.script == noScript)
		b.note(beforeModel, next.shape&hasDigit != 0)
		b.note(startsNameOfModel, strings.ContainsAny(name[t.to:], "0123456789"))
		b.note(partOfKnownBrand, t.to < known)
		t = next
	}
}

func (f *Finder) addKnownBrands(name string) {
	for match := range phrase.Brands().All(name) {
		f.addBrand(name[match.From:match.To]).note(knownInName, true)
		break // a later one is what the subject is made for
	}
	if family := families().AtStart(name[nextToken(name, 0).from:]).Lists; family != 0 {
		maker := familyLists[bits.TrailingZeros32(uint32(family))]
		f.addBrand(strings.ToUpper(maker[:1])+maker[1:]).note(makerOfFamily, true)
	}
	for _, h := range f.headings {
		for match := range phrase.Brands().All(h.text) {
			f.addBrand(h.text[match.From:match.To]).note(knownInHeading, true)
		}
	}
	most := 0
	for _, m := range f.mentions {
		most = max(most, m.count)
	}
	for _, m := range f.mentions {
		if 3*m.count >= most {
			b := f.addBrand(m.name)
			b.mentions = m.count
			b.note(mostMentioned, m.count == most)
		}
	}
}

func (f *Finder) addStatedBrands(name string) {
	s := f.sheet
	for _, review := range s.Reviews {
		f.addBrand(review.Brand).note(markupBrand, true)
	}
	if product := s.MainProduct(name); product != nil {
		f.addBrand(product.Brand).note(markupBrand, true)
	}
	for i, line := range s.Lines {
		if line.To-line.From > maxLabelLine || line.All&(aside|sheet.Link) != 0 {
			continue
		}
		if maker := f.labelledMaker(i); maker != "" {
			f.addBrand(maker).note(labelledMaker, true)
			return
		}
	}
}

// labelledMaker returns what follows a label such as "Developer:" that starts a line.
func (f *Finder) labelledMaker(line int) string {
	s := f.sheet
	label := cues().AtStart(s.Line(line))
	if label.Lists&cueMaker == 0 {
		return ""
	}
	rest := s.Line(line)[label.To:]
	value := strings.TrimLeft(rest, " :：")
	switch {
	case value == "" && line+1 < len(s.Lines):
		value = s.Line(line + 1)
	case !strings.ContainsAny(rest, ":："):
		return ""
	}
	if value, _, _ = strings.Cut(value, ","); len(value) > maxLabelLine {
		return ""
	}
	return value
}

// describeBrandWords tells how the text uses a brand's words: a brand is written with a capital, and its words go together.
func (f *Finder) describeBrandWords(l *rank.List, text string) {
	t := nextToken(text, 0)
	l.If("not-latin", t.script != latin)
	l.If("holds-digit", strings.ContainsAny(text, "0123456789"))
	for i := range f.words {
		if f.words[i].key != t.key {
			continue
		}
		first, last := &f.words[i], i
		for t = nextToken(text, t.to); last+1 < len(f.words) && last-i < maxBrandWords && f.words[last+1].key == t.key; last++ {
			t = nextToken(text, t.to)
		}
		uses := int(f.words[last].inText[last-i])
		l.If("starts-with-article", first.isFiller())
		l.Set("first-word-is-common", first.commonness())
		l.Set("uses-in-text", damped(uses))
		if last > i {
			l.Set("words-go-together", share(uses, max(int(first.inText[0]), int(f.words[last].inText[0]))))
		}
		if last+1 < len(f.words) {
			l.Set("text-has-word-after", share(int(f.words[last+1].inText[last-i+1]), uses))
		}
		return
	}
}
