package subject

import (
	"iter"
	"strings"

	"github.com/pageclass/pageclass/internal/sheet"
)

const (
	// maxRead is how many bytes of the text are searched for the headings' words.
	maxRead = 10 << 10
	// aside is where the reviewer is not speaking.
	aside = sheet.Hidden | sheet.Furniture | sheet.Option | sheet.Popup
)

// usage is how the rest of the page uses a heading's word. Arrays are by the length, less one, of a span that ends in it.
type usage struct {
	inText [maxSpanWords + 1]uint16
	// unextended counts the uses that no capitalised word or number follows.
	unextended [maxSpanWords + 1]uint16
	proper     int // uses of the word with a capital after a word without
	lower      int // uses of the word in lower case
	// The longest spans that end in the word and stand in these places.
	inSubheading, inURL int

	sameKey int // the next word with its key, plus one
	// matched is the length of the span that ended in the word at the token numbered matchedAt.
	matched, matchedAt int
}

// wordIndex finds the headings' words by key.
type wordIndex struct {
	slots  [1 << 10]uint8 // a word, plus one
	tokens int            // how many have been looked up
}

func (x *wordIndex) slot(key uint32) *uint8 { return &x.slots[key>>22] }

func (f *Finder) readText() {
	f.index, f.mentions = wordIndex{}, f.mentions[:0]
	for i := range f.words {
		slot := f.index.slot(f.words[i].key)
		f.words[i].sameKey, *slot = int(*slot), uint8(i+1)
	}
	s := f.sheet
	f.match(slugOf(s.URL), func(w *word, _ use) { w.inURL = max(w.inURL, w.matched) })
	left := maxRead
	for i := range f.prose() {
		context := s.Lines[i].All
		line := s.Line(i)
		if f.echoesTitle(line) {
			continue
		}
		line = line[:min(len(line), left)]
		left -= len(line)
		f.match(line, func(w *word, u use) {
			w.count(u)
			if context&(sheet.Heading|sheet.Bold) != 0 {
				w.inSubheading = max(w.inSubheading, w.matched)
			}
		})
		if left == 0 {
			break
		}
	}
}

// echoesTitle reports whether a line only shows the title again, and so says nothing of which words in it are a name.
func (f *Finder) echoesTitle(line string) bool {
	title := f.sheet.Title
	return 2*len(line) > len(title) && strings.Contains(title, line)
}

// prose returns the lines in which the reviewer may be speaking.
func (f *Finder) prose() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range f.sheet.Lines {
			if f.sheet.Lines[i].All&(aside|sheet.Link|sheet.H1) == 0 && !yield(i) {
				return
			}
		}
	}
}

// dropFalseCues finds the listed words that the text writes as names, such as the "La" or the "Top" of a brand.
func (f *Finder) dropFalseCues() {
	for i := range f.words[:max(len(f.words)-1, 0)] {
		w := &f.words[i]
		if withNext := int(f.words[i+1].inText[1]); w.shape&capitalised != 0 && withNext >= 2 && 3*w.lower < int(w.inText[0]) {
			w.cues &^= cueFiller | cueSeveral
		}
	}
}

func (w *word) count(u use) {
	isExtended := u.next.from == u.to+1 && u.next.shape&(capitalised|hasDigit) != 0
	for n := range w.matched {
		w.inText[n]++
		if !isExtended {
			w.unextended[n]++
		}
	}
	if u.isLower() {
		w.lower++
	} else if u.previous.to+1 == u.from && (u.previous.isLower() || u.previous.isUnspaced()) {
		w.proper++
	}
}

// slugOf returns a URL's path with its words apart.
func slugOf(url string) string {
	_, rest, _ := strings.Cut(url[:min(len(url), sheet.MaxValue)], "//")
	_, path, _ := strings.Cut(rest, "/")
	return strings.Map(func(r rune) rune {
		if isJoiner(r) {
			return ' '
		}
		return r
	}, path)
}

// use is a token of a text, with its neighbours.
type use struct {
	token
	previous, next token
}

// match calls found for each use in a text of a heading's word. It notes makers too.
func (f *Finder) match(text string, found func(*word, use)) {
	f.index.tokens++ // no span goes on from the last text
	var previous token
	for t := nextToken(text, 0); t.script != noScript; {
		next := nextToken(text, t.to)
		f.index.tokens++
		// Later words come first, so each sees what the word before it matched at the last token.
		for i := int(*f.index.slot(t.key)); i > 0; i = f.words[i-1].sameKey {
			w := &f.words[i-1]
			if w.key != t.key {
				continue
			}
			w.matched, w.matchedAt = 1, f.index.tokens
			if w.gap != divide && f.words[i-2].matchedAt == f.index.tokens-1 {
				w.matched = min(f.words[i-2].matched+1, len(w.inText))
			}
			found(w, use{t, previous, next})
		}
		if t.shape&capitalised != 0 {
			f.noteMentions(text, &use{t, previous, next})
		}
		previous, t = t, next
	}
}
