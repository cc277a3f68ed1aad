package subject

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/rank"
)

// The features of a name that depend on where it stands.
const (
	inTitle = iota
	inSocialTitle
	inHeadline
	inMarkup
	wholePart
	startsHeading
	startsPart
	afterMark
	afterReviewWord
	afterFiller
	afterFor
	afterLowerCase
	afterBrand
	afterNamePiece
	endsPart
	beforeMark
	beforeReviewWord
	beforeFiller
	beforeLowerCase
	beforeModelNumber
	beforeNamePiece
	inLaterPart
	inReviewPart
	inSiteName
	wholeClause
	wholeLatinStretch
	quoted
)

var nameFeatures = []string{
	inTitle: "in-title", inSocialTitle: "in-og-title", inHeadline: "in-h1", inMarkup: "in-markup",
	wholePart: "whole-title-part", startsHeading: "starts-title", startsPart: "starts-clause",
	afterMark: "after-mark", afterReviewWord: "after-review-word", afterFiller: "after-filler",
	afterFor: "after-for", afterLowerCase: "after-lower-case", afterBrand: "after-brand", afterNamePiece: "after-name-piece",
	endsPart: "ends-clause", beforeMark: "before-mark", beforeReviewWord: "before-review-word", beforeFiller: "before-filler",
	beforeLowerCase: "before-lower-case", beforeModelNumber: "before-model-number", beforeNamePiece: "before-name-piece",
	inLaterPart: "in-later-title-part", inReviewPart: "in-part-with-review-word", inSiteName: "in-site-name",
	wholeClause: "whole-but-for-review-words", wholeLatinStretch: "whole-latin-stretch",
	quoted: "quoted",
}

// span is some words of a heading, and stands for the same words in the others.
type span struct {
	text       string
	key        uint32
	first, end int
	evidence
}

// Names adds the stretches of the page's headings that may name its subject.
func (f *Finder) Names(l *rank.List) {
	f.spans = f.spans[:0]
	for _, h := range f.headings {
		for first := h.first; first < h.end; first = f.partEnd(first) {
			f.addSpans(h, first, f.partEnd(first))
		}
	}
	page := f.pageEvidence()
	for _, s := range f.spans {
		l.Add(s.text)
		s.addTo(l, nameFeatures)
		page.addTo(l, pageFeatures)
		l.If("whole-title-of-work", f.isWork && s.has(wholeClause) && !s.has(inSiteName))
		describeShape(l, f.words[s.first:s.end])
		f.describeUsage(l, s)
	}
}

// addSpans adds those within one part of a heading.
func (f *Finder) addSpans(h heading, from, to int) {
	var part evidence
	part.note(h.source, true)
	part.note(inLaterPart, from > h.first)
	part.note(inReviewPart, cuesOf(f.words[from:to])&cueReview != 0)
	part.note(inSiteName, f.namesSite(h, from, to))
	for first := from; first < to; first++ {
		if !f.canStart(first) {
			continue
		}
		var key uint32
		for end := first + 1; end <= min(to, first+maxSpanWords) && f.words[end-1].cues&(cueReview|cueVersus) == 0; end++ {
			key = mix(key, f.words[end-1].key)
			if !f.canEnd(end, to) || end == first+1 && f.words[first].isFiller() {
				continue
			}
			e := part | f.leftEvidence(first) | f.rightEvidence(end, to)
			e |= f.wholeness(h, first, end, e)
			e.note(startsHeading, first == h.first)
			e.note(wholePart, first == from && end == to)
			f.addSpan(h, span{key: key, first: first, end: end, evidence: e})
		}
	}
}

func (f *Finder) addSpan(h heading, s span) {
	for i := range f.spans {
		if f.spans[i].key == s.key {
			f.spans[i].evidence |= s.evidence
			return
		}
	}
	var ok bool
	if s.text, ok = closed(h.text, f.words[s.first].from, f.words[s.end-1].to); ok && len(f.spans) < rank.MaxCandidates {
		f.spans = append(f.spans, s)
	}
}

const linking = cueFiller | cueAnd | cueVersus

func (f *Finder) canStart(first int) bool {
	w := &f.words[first]
	if w.gap != space {
		return w.cues&linking == 0 || !w.isLower() && !w.isUnspaced()
	}
	return w.cues&linking == 0 && (w.cues&cueArticle == 0 || !w.isLower()) && w.script != hiragana && !splitsHan(&f.words[first-1], w)
}

func (f *Finder) canEnd(end, partEnd int) bool {
	w := &f.words[end-1]
	isInitial := w.to-w.from == 1 && w.shape == capitalised
	if w.cues&(linking|cueArticle) != 0 && !isInitial {
		return false
	}
	return end == partEnd || f.words[end].gap != space || w.script != hiragana && !splitsHan(w, &f.words[end])
}

// splitsHan reports whether nothing shows a word's end between two Han characters.
func splitsHan(a, b *word) bool {
	return a.script == han && b.script == han && a.to == b.from && a.cues|b.cues == 0
}

func (f *Finder) leftEvidence(first int) (e evidence) {
	w := &f.words[first]
	e.note(startsPart, w.gap >= colon)
	e.note(afterMark, w.gap == mark)
	if w.gap == divide {
		return e
	}
	before := &f.words[first-1]
	lead := first - 1
	for f.words[lead].isFiller() && f.words[lead].cues&cueFor == 0 && f.words[lead].gap != divide {
		lead--
	}
	e.note(afterFor, f.words[lead].cues&cueFor != 0)
	e.note(afterReviewWord, f.words[lead].cues&cueReview != 0)
	if w.gap == space && before.cues&cueReview == 0 {
		e.note(afterFiller, before.isFiller())
		e.note(afterLowerCase, before.isLower())
		e.note(afterBrand, before.startsBrand)
		e.note(afterNamePiece, before.isNamePiece())
	}
	return e
}

func (f *Finder) rightEvidence(end, partEnd int) (e evidence) {
	if end == partEnd {
		e.note(endsPart, true)
		return e
	}
	after := &f.words[end]
	e.note(endsPart, after.gap == colon)
	e.note(beforeMark, after.gap == mark)
	e.note(beforeReviewWord, after.cues&cueReview != 0 ||
		after.isFiller() && end+1 < partEnd && f.words[end+1].cues&cueReview != 0)
	if after.gap == space && after.cues&cueReview == 0 {
		e.note(beforeFiller, after.isFiller())
		e.note(beforeLowerCase, after.isLower())
		e.note(beforeModelNumber, after.shape&hasDigit != 0 && !after.isYear)
		e.note(beforeNamePiece, after.isNamePiece())
	}
	return e
}

// wholeness tells in what ways a span is all of something, given the evidence of its edges.
func (f *Finder) wholeness(h heading, first, end int, edges evidence) (e evidence) {
	words := f.words[first:end]
	e.note(wholeClause, (words[0].gap == divide || edges.has(afterReviewWord)) &&
		(end == h.end || f.words[end].gap == divide || edges.has(beforeReviewWord)))
	e.note(wholeLatinStretch, h.hasOtherScript && !slices.ContainsFunc(words, func(w word) bool { return w.script != latin }) &&
		(words[0].gap != space || f.words[first-1].script != latin) &&
		(end == h.end || f.words[end].gap != space || f.words[end].script != latin))
	before, _ := utf8.DecodeLastRuneInString(h.text[:words[0].from])
	after, _ := utf8.DecodeRuneInString(h.text[words[len(words)-1].to:])
	e.note(quoted, strings.ContainsRune(`「『«“《"`, before) && strings.ContainsRune(`」』»”》"`, after))
	return e
}

func cuesOf(words []word) (all phrase.Lists) {
	for i := range words {
		all |= words[i].cues
	}
	return all
}

var (
	openers = []rune("([（【「『«“《")
	closers = []rune(")]）】」』»”》")
)

// closed returns a stretch of text with the bracket or plus sign that ends it. It fails if brackets do not pair.
func closed(text string, from, to int) (string, bool) {
	if strings.HasPrefix(text[to:], "+") {
		to++
	}
	depth := 0
	for _, r := range text[from:to] {
		switch {
		case r == ' ' || scriptOf(r) != noScript:
		case slices.Contains(openers, r):
			depth++
		case slices.Contains(closers, r):
			if depth--; depth < 0 {
				return "", false
			}
		}
	}
	if r, size := utf8.DecodeRuneInString(text[to:]); depth == 1 && slices.Contains(closers, r) {
		return text[from : to+size], true
	}
	return text[from:to], depth == 0
}
