package text

import (
	"strings"

	"github.com/pageclass/pageclass/internal/scan"
)

// unspacedWord is the last word of Chinese or Japanese.
type unspacedWord struct {
	end     int
	isShort bool // one unknown character, which the next may join
}

// cutUnspaced takes the next character of a script without spaces.
func (s *Splitter) cutUnspaced(place, size int) {
	last := s.unspaced
	if place < last.end {
		return
	}
	known := s.LongestEntry(s.Folded[place:])
	joins := known == 0 && last.isShort && last.end == place
	s.unspaced = unspacedWord{end: place + max(known, size), isShort: known == 0 && !joins}
	if bit := uint64(1) << (place % scan.Block); joins {
		s.cuts[place/scan.Block] &^= bit
	} else {
		s.cuts[place/scan.Block] |= bit
	}
	s.cuts[s.unspaced.end/scan.Block] |= 1 << (s.unspaced.end % scan.Block)
}

// IsUnspaced reports whether a word is all Chinese or Japanese characters.
func IsUnspaced(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool {
		class := classOf(r)
		return class != letter|runeClass(Han) && class != letter|runeClass(Kana)
	})
}
