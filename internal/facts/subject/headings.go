package subject

import (
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/sheet"
)

const (
	maxHeadlines    = 3
	maxHeadingWords = 36
	maxWords        = 160
	maxSpanWords    = 12
)

// heading is a text that may hold the subject's name.
type heading struct {
	text           string
	source         int  // a name's feature
	first, end     int  // in words
	hasOtherScript bool // than Latin
}

// word is a token of a heading.
type word struct {
	token
	cues        phrase.Lists
	gap         gap // before it
	startsBrand bool
	isYear      bool
	usage
}

// gap is what parts two words.
type gap uint8

const (
	space  gap = iota
	mark       // a comma, a bracket, a quote or the like
	colon      // or the end of a sentence
	divide     // between the parts of a title, or its start
)

func gapOf(between string) gap {
	switch {
	case between == "" || between == " ":
		return space
	case len(between) > 1 && strings.ContainsAny(between, "|｜-–—~·•»/") && between != "» " || strings.Contains(between, "::"):
		return divide
	case strings.ContainsAny(between, ":：.?!。？！"):
		return colon
	case strings.Trim(between, " &+/・") == "":
		return space
	}
	return mark
}

func (f *Finder) readHeadings() {
	s := f.sheet
	f.headings, f.words = f.headings[:0], f.words[:0]
	f.addHeading(s.Title, inTitle)
	f.addHeading(s.Meta("og:title"), inSocialTitle)
	for _, line := range s.Headlines[:min(len(s.Headlines), maxHeadlines)] {
		f.addHeading(s.Line(line), inHeadline)
	}
	for _, review := range s.Reviews {
		if review.Subject != "" {
			f.addHeading(review.Subject, inMarkup)
			return
		}
	}
	if product := s.MainProduct(""); product != nil {
		f.addHeading(product.Name, inMarkup)
	}
}

func (f *Finder) addHeading(text string, source int) {
	text = text[:min(len(text), sheet.MaxValue)]
	h := heading{text: text, source: source, first: len(f.words)}
	limit := min(h.first+maxHeadingWords, maxWords)
	var cue phrase.Match // the last, by its place in text
	for t, end := nextToken(text, 0), 0; t.script != noScript && len(f.words) < limit; t = nextToken(text, end) {
		if t.from >= cue.To {
			cue = cues().AtStart(text[t.from:])
			if cue.To += t.from; cue.To < t.to && !t.isUnspaced() {
				cue.Lists = 0 // the "A" of "A-Series"
			}
		}
		w := word{token: t, cues: cue.Lists, gap: gapOf(text[end:t.from])}
		w.startsBrand = brandLength(text[t.from:]) > 0
		w.isYear = t.isNumber() && t.to-t.from == 4 && "1990" <= text[t.from:t.to] && text[t.from:t.to] < "2040"
		if w.gap == space && end > 0 && t.to-t.from == 1 && t.shape == capitalised && f.words[len(f.words)-1].shape&innerCapital != 0 {
			w.cues = 0 // a model's letter
		}
		if end == 0 {
			w.gap = divide
		}
		f.words, end = append(f.words, w), t.to
		h.hasOtherScript = h.hasOtherScript || t.script != latin
	}
	if h.end = len(f.words); h.end > h.first {
		f.headings = append(f.headings, h)
	}
}

// partEnd returns the word at the next divide after one.
func (f *Finder) partEnd(first int) int {
	end := first + 1
	for end < len(f.words) && f.words[end].gap != divide {
		end++
	}
	return end
}

// namesSite reports whether some words of a heading are the site's name.
func (f *Finder) namesSite(h heading, first, end int) bool {
	name := phrase.Bare(h.text[f.words[first].from:f.words[end-1].to])
	if name == phrase.Bare(f.sheet.Meta("og:site_name")) || name == phrase.Bare(f.sheet.Publisher) {
		return true
	}
	host := f.sheet.Host()
	return name == phrase.Bare(host) || slices.Contains(strings.Split(strings.ReplaceAll(host, "-", ""), "."), name)
}
