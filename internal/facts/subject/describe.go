package subject

import (
	"github.com/pageclass/pageclass/internal/rank"
)

// The features that all of a page's names share, which tell whether it has one subject.
const (
	titleSaysReview = iota
	titleSaysSeveral
	titleSaysVersus
	titleStartsWithCount
	titleHasYear
)

var pageFeatures = []string{
	titleSaysReview: "title-says-review", titleSaysSeveral: "title-says-several", titleSaysVersus: "title-says-versus",
	titleStartsWithCount: "title-starts-with-count", titleHasYear: "title-has-year",
}

// pageEvidence reads the first part of each heading, since a later one may be the site's motto.
func (f *Finder) pageEvidence() (e evidence) {
	for _, h := range f.headings {
		words := f.words[h.first:f.partEnd(h.first)]
		all := cuesOf(words)
		e.note(titleSaysReview, all&cueReview != 0)
		e.note(titleSaysVersus, all&cueVersus != 0)
		for i := range words {
			w := &words[i]
			e.note(titleSaysSeveral, w.cues&cueSeveral != 0 && (i == 0 || !words[i-1].isNamePiece()))
			e.note(titleHasYear, i > 0 && w.isYear)
			e.note(titleStartsWithCount, w.isNumber() && w.to-w.from <= 2 &&
				(i == 0 || i <= 2 && words[i-1].cues&(cueSeveral|cueArticle) != 0))
		}
	}
	return e
}

func (w *word) isFiller() bool { return w.cues&(linking|cueArticle) != 0 || w.script == hiragana }

// isNamePiece reports whether a word is written as a name is, in its heading and in the text.
func (w *word) isNamePiece() bool {
	return w.cues&cueReview == 0 && !w.isFiller() && !w.isYear && !w.isLower() && !w.isUnspaced() && 2*w.lower <= int(w.inText[0])
}

// commonness is the share of a word's uses in the text that are in lower case.
func (w *word) commonness() float64 { return share(w.lower, int(w.inText[0])) }

var lengthFeatures = []string{"one-word", "two-words", "three-words", "four-words"}

func describeShape(l *rank.List, words []word) {
	first, last := &words[0], &words[len(words)-1]
	var (
		length, lower, unused int
		widest                gap
		shapes                shape
		hasYear, isMixed      bool
	)
	leastCommon := 1.0
	for i := range words {
		w := &words[i]
		leastCommon = min(leastCommon, w.commonness())
		if i == 0 || !splitsHan(&words[i-1], w) {
			length++
		}
		if i > 0 {
			widest = max(widest, w.gap)
		}
		if w.isLower() || w.script == hiragana {
			lower++
		}
		if w.inText[0] == 0 {
			unused++
		}
		if w.isYear {
			hasYear = true
		} else {
			shapes |= w.shape
		}
		isMixed = isMixed || w.script != first.script
	}
	if length <= len(lengthFeatures) {
		l.Set(lengthFeatures[length-1], 1)
	} else {
		l.Set("further-words", float64(length-len(lengthFeatures))/2)
	}
	l.Set("lower-case-words", damped(lower))
	l.Set("words-not-in-text", damped(unused))
	l.If("holds-mark", widest == mark)
	l.If("holds-colon", widest == colon)
	l.If("holds-digit", shapes&hasDigit != 0)
	l.If("holds-year", hasYear)
	l.If("holds-filler", cuesOf(words)&linking != 0)
	l.If("holds-several-word", cuesOf(words)&(cueSeveral|cueVersus) != 0)
	l.If("mixes-scripts", isMixed)
	l.If("not-latin", !isMixed && first.script != latin)
	l.If("starts-with-brand", first.startsBrand)
	l.If("brand-alone", first.startsBrand && length == 1)
	l.If("starts-with-number", first.isNumber())
	l.If("starts-with-article", first.isFiller())
	l.If("starts-in-lower-case", first.isLower())
	l.If("starts-with-inner-capital", first.shape&innerCapital != 0)
	l.If("ends-in-lower-case", last.isLower())
	l.If("ends-in-model-number", last.shape&hasDigit != 0 && !last.isYear)
	l.Set("first-word-is-proper", damped(first.proper))
	l.Set("every-word-is-common", leastCommon)
	l.Set("first-word-is-common", first.commonness())
	l.Set("last-word-is-common", last.commonness())
}

func (f *Finder) describeUsage(l *rank.List, s span) {
	length, last := s.end-s.first, &f.words[s.end-1]
	uses := int(last.inText[length-1])
	l.If("in-text", uses > 0)
	l.Set("uses-in-text", damped(uses))
	if length > 1 {
		l.Set("uses-as-phrase", damped(uses))
	}
	l.Set("uses-of-first-word", damped(int(f.words[s.first].inText[0])))
	l.Set("uses-of-last-word", damped(int(last.inText[0])))
	l.Set("text-ends-it-there", share(int(last.unextended[length-1]), uses))
	l.Set("text-has-word-before", share(int(last.inText[length]), uses))
	if s.end < len(f.words) {
		l.Set("text-has-word-after", share(int(f.words[s.end].inText[length]), uses))
	}
	l.If("in-subheading", last.inSubheading >= length)
	l.If("in-url", last.inURL >= length)
}
