package subject

import (
	"iter"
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
	knownAtStart
	knownInName
	knownInHeading
	knownInText
	mostMentioned
	calledMaker
	makerOfFamily
	labelledMaker
	markupBrand
	partOfBrand
)

var brandFeatures = []string{
	firstWordOfName: "first-word-of-name", firstWordsOfName: "first-words-of-name", wholeName: "whole-name",
	beforeModel: "before-model-number", startsNameOfModel: "starts-name-with-digit", knownAtStart: "known-brand-starts-name", knownInName: "known-brand-in-name",
	knownInHeading: "known-brand-in-title", knownInText: "known-brand-in-text", calledMaker: "maker-of-work", mostMentioned: "most-mentioned-brand", makerOfFamily: "maker-of-family",
	labelledMaker: "labelled-as-maker", markupBrand: "markup-brand", partOfBrand: "part-of-brand",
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
	f.addMentions()
	f.addStatedBrands(name)
	var all evidence
	for _, b := range f.brands {
		all |= b.evidence
	}
	for _, b := range f.brands {
		fromName := b.has(firstWordOfName) || b.has(firstWordsOfName)
		l.Add(b.text)
		b.addTo(l, brandFeatures)
		l.Set("mentions", damped(b.mentions))
		l.If("no-subject", name == "")
		l.If("name-has-other-brand", all&^b.evidence&(1<<knownAtStart|1<<makerOfFamily) != 0)
		l.If("from-title-of-work", f.isWork && fromName)
		if fromName {
			f.describeBrandWords(l, b.text)
		}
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
	t := firstProperToken(name)
	from := t.from
	if family := families().AtStart(name[from:]).Lists; family != 0 {
		maker := familyLists[bits.TrailingZeros32(uint32(family))]
		f.addBrand(strings.ToUpper(maker[:1])+maker[1:]).note(makerOfFamily, true)
		return
	}
	if known := from + brandLength(name[from:]); known > from && !strings.HasPrefix(name[known:], " & ") {
		f.addBrand(name[from:known]).note(knownAtStart, true)
		return
	}
	for n := 0; n < maxBrandWords && t.script != noScript; n++ {
		next := nextToken(name, t.to)
		b := f.addBrand(withoutPossessive(name[from:t.to]))
		b.note(firstWordOfName, n == 0)
		b.note(firstWordsOfName, n > 0)
		b.note(wholeName, next.script == noScript)
		b.note(beforeModel, next.shape&hasDigit != 0)
		b.note(startsNameOfModel, strings.ContainsAny(name[t.to:], "0123456789"))
		b.note(partOfBrand, strings.HasPrefix(name[t.to:], " & ") || next.isLower() && cues().AtStart(name[next.from:]).Lists&cueAnd != 0)
		t = next
	}
}

// firstProperToken passes what may come before the brand in a name: a car's year, or the kind of thing.
func firstProperToken(name string) token {
	t := nextToken(name, 0)
	for t.script != noScript && brandLength(name[t.from:]) == 0 {
		isKind := (t.isLower() || t.script != latin) && strings.ContainsFunc(name[t.to:], func(r rune) bool { return 'A' <= r && r <= 'Z' })
		if !isKind && !isDigit(name[t.from]) {
			break
		}
		t = nextToken(name, t.to)
	}
	return t
}

func (f *Finder) addKnownBrands(name string) {
	for match := range knownBrands(name) {
		f.addBrand(match).note(knownInName, true)
		break // a later one is what the subject is made for
	}
	for _, h := range f.headings {
		for match := range knownBrands(h.text) {
			f.addBrand(match).note(knownInHeading, true)
		}
	}
}

// addMentions adds the brands that the text names most, and the first maker that it gives for a work.
func (f *Finder) addMentions() {
	needsMaker := f.isWork
	most := 0
	for _, m := range f.mentions {
		if m.has(knownInText) {
			most = max(most, m.count)
		}
	}
	for _, m := range f.mentions {
		switch {
		case needsMaker && m.has(calledMaker):
			f.addBrand(m.name).note(calledMaker, true)
			needsMaker = false
		case m.has(knownInText) && 3*m.count >= most:
			b := f.addBrand(m.name)
			b.mentions = m.count
			b.note(knownInText, true)
			b.note(mostMentioned, m.count == most)
		}
	}
}

// knownBrands returns the listed brands in a text, but not the families that the list has too.
func knownBrands(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for match := range phrase.Brands().All(text) {
			if name := text[match.From:match.To]; !isFamily(name) && !yield(name) {
				return
			}
		}
	}
}

// isAboutWork reports whether the page opens by speaking of a game, a film or a book, whose title holds no brand.
func (f *Finder) isAboutWork() bool {
	const opening, enough = 2 << 10, 2
	count, left := 0, opening
	for line := range f.prose() {
		text := f.sheet.Line(line)
		for match := range cues().All(text[:min(len(text), left)]) {
			if match.Lists&cueWork != 0 {
				count++
			}
		}
		if left -= len(text); left <= 0 {
			break
		}
	}
	return count >= enough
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
		l.Set("uses-on-its-own", damped(int(f.words[last].unextended[last-i])))
		if last > i {
			l.Set("words-go-together", share(uses, max(int(first.inText[0]), int(f.words[last].inText[0]))))
		}
		if last+1 < len(f.words) {
			l.Set("text-has-word-after", share(int(f.words[last+1].inText[last-i+1]), uses))
		}
		return
	}
}
