// Package text finds the words of UTF-8 text, folds and stems them, and tells
// their language. Pages, snippets and word lists all go through it, so a word
// means the same in each.
package text

import (
	"math/bits"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/pageclass/pageclass/internal/scan"
)

// A token that is no word is folded to one byte: a digit, "!", "?" or one of these.
const (
	StopByte     = '.'
	CurrencyByte = '$'
	InvalidByte  = 1 // undecodable input, or the replacement character
	ModelByte    = 2 // digits that follow a Latin letter, as in "G400"
	YearByte     = 3 // 2000 to 2049
)

// MaxText is the most bytes that a [Splitter] takes at once.
const MaxText = 48 << 10

// Splitter cuts text into tokens: words, numbers, currency signs, stops and invalid bytes. A word is
// a run of letters, with any invisible characters inside it. All else only separates tokens.
// The zero value is ready to use.
type Splitter struct {
	// LongestEntry, if set, cuts up Chinese and Japanese, which have no spaces. It returns the length of the longest known
	// word that starts a text, or zero. What it does not know is cut into pairs, as words have two characters on average.
	LongestEntry func(text []byte) int

	// Folded is the text last split, with words in lower case, ё as е and no invisible characters.
	// It has [scan.Padding] to spare.
	Folded []byte
	// Bounds has the start and the end in Folded of each token.
	Bounds []uint16
	// Letters and Invalid count what the text had.
	Letters Letters
	Invalid int

	text         []byte // between spaces
	masks        []scan.TextMasks
	starts, ends []uint64
	cuts         []uint64 // where a word ends though letters go on
	unspaced     unspacedWord
	before       []uint16 // the number of tokens before each block
	irregular    []int    // places in words that cannot be folded where they stand
	word         []byte
	classes      runeClasses
}

var spaces = slices.Repeat([]byte{' '}, scan.Block+1)

// Split splits b, of at most MaxText bytes.
func (s *Splitter) Split(b []byte) {
	blocks := scan.Blocks(len(b) + 1) // the last token ends in the last block
	s.text = append(append(append(s.text[:0], ' '), b...), spaces...)
	s.Folded = resize(s.Folded, (blocks+1)*scan.Block)[:len(b)]
	s.masks = resize(s.masks, blocks+1) // a character may run on into the next block
	scan.Fold(s.masks[:blocks], s.Folded, s.text)

	s.Letters, s.Invalid, s.irregular = Letters{}, 0, s.irregular[:0]
	for i := range s.masks[:blocks] {
		m := &s.masks[i]
		s.Letters[Latin] += bits.OnesCount64(m.Latin)
		s.Letters[Russian] += bits.OnesCount64(m.Russian)
	}
	s.Letters[Russian] /= 2
	s.cuts, s.unspaced = resize(s.cuts, blocks+1), unspacedWord{}
	clear(s.cuts)
	s.readOthers(blocks)
	s.findTokens(blocks)
	s.foldIrregular()
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// TokensBefore returns how many tokens start before a place in the text.
func (s *Splitter) TokensBefore(place int) int {
	block := uint(place) / scan.Block
	return int(s.before[block]) + bits.OnesCount64(s.starts[block]&(1<<(uint(place)%scan.Block)-1))
}

// readOthers reads the characters that the kernel left. Their letters join the Russian ones in the masks.
func (s *Splitter) readOthers(blocks int) {
	text := s.text[1:]
	for i := range blocks {
		m, next := &s.masks[i], &s.masks[i+1]
		for m.Other != 0 {
			bit := uint(bits.TrailingZeros64(m.Other)) % scan.Block
			place := i*scan.Block + int(bit)
			r, size := utf8.DecodeRune(text[place:])
			here, beyond := uint64(1<<size-1)<<bit, uint64(1<<size-1)>>1>>(scan.Block-1-bit)
			m.Other, next.Other = m.Other&^here, next.Other&^beyond

			switch class := s.classes.of(r); {
			case class&letter != 0:
				s.Letters[class&scriptBits]++
				if class&unfolded != 0 {
					s.foldInPlace(place, size, r)
				} else if script := Script(class & scriptBits); (script == Han || script == Kana) && s.LongestEntry != nil {
					s.cutUnspaced(place, size)
				}
			case class == invisible && s.isLetterAt(place-1):
				s.irregular = append(s.irregular, place)
			default:
				if sign := s.signOf(class, r); sign != 0 {
					s.Folded[place], m.Sign = sign, m.Sign|1<<bit
				}
				continue
			}
			m.Russian, next.Russian = m.Russian|here, next.Russian|beyond
		}
	}
}

func (s *Splitter) foldInPlace(place, size int, r rune) {
	if r = foldRune(r); utf8.RuneLen(r) == size {
		utf8.EncodeRune(s.Folded[place:], r)
	} else {
		s.irregular = append(s.irregular, place)
	}
}

func (s *Splitter) isLetterAt(place int) bool {
	if place < 0 {
		return false
	}
	m := &s.masks[place/scan.Block]
	return (m.Latin|m.Russian)>>(place%scan.Block)&1 != 0
}

// signOf returns the byte that stands for a character which is a token by itself, or zero.
func (s *Splitter) signOf(class runeClass, r rune) byte {
	switch {
	case class == fullStop:
		return StopByte
	case class == currencySign:
		return CurrencyByte
	case r == utf8.RuneError:
		s.Invalid++
		return InvalidByte
	}
	return 0
}

func (s *Splitter) findTokens(blocks int) {
	s.starts, s.ends, s.before = resize(s.starts, blocks), resize(s.ends, blocks), resize(s.before, blocks)
	var lastLatin, lastLetters, lastNumber, lastSingles uint64
	tokens := 0
	for i := range s.starts {
		m := &s.masks[i]
		letters, numbers := m.Latin|m.Russian, m.Number&^(m.Number<<1|lastNumber>>63)
		afterLetter, singles := letters<<1|lastLetters>>63, numbers|m.Sign
		cuts := s.cuts[i] & letters & afterLetter
		starts := letters&^afterLetter | singles | cuts
		s.starts[i], s.ends[i], s.before[i] = starts, afterLetter&^letters|cuts|singles<<1|lastSingles>>63, uint16(tokens)
		tokens += bits.OnesCount64(starts)
		for afterLatin := m.Latin<<1 | lastLatin>>63; numbers != 0; numbers &= numbers - 1 {
			bit := bits.TrailingZeros64(numbers)
			if place := i*scan.Block + bit; afterLatin>>bit&1 != 0 {
				s.Folded[place] = ModelByte
			} else if isYear(s.text[1+place:]) {
				s.Folded[place] = YearByte
			}
		}
		lastLatin, lastLetters, lastNumber, lastSingles = m.Latin, letters, m.Number, singles
	}
	s.Bounds = scan.Spans(resize(s.Bounds, 2*tokens+scan.SpanSlack), s.starts, s.ends)
}

// isYear judges the number that starts b, which spaces follow.
func isYear(b []byte) bool {
	isDigit := func(i int) bool { return b[i]-'0' < 10 }
	return string(b[:2]) == "20" && b[2]-'0' < 5 && isDigit(3) && !isDigit(4) && (b[4] != '.' && b[4] != ',' || !isDigit(5))
}

// foldIrregular folds the words that folding makes shorter or longer. One that grows is cut to its old length.
func (s *Splitter) foldIrregular() {
	done := 0
	for _, place := range s.irregular {
		if place < done {
			continue
		}
		bounds := s.Bounds[2*(s.TokensBefore(place+1)-1):]
		start := int(bounds[0])
		done = int(bounds[1])
		bounds[1] = uint16(start + copy(s.Folded[start:done], s.fold(s.text[1:][start:done])))
	}
}

func (s *Splitter) fold(word []byte) []byte {
	s.word = s.word[:0]
	for i, composed := 0, false; i < len(word); {
		r, size := utf8.DecodeRune(word[i:])
		switch i += size; {
		case isAccent(r) && !composed: // written apart from its letter, as in и + ˘
			word, s.word, i, composed = norm.NFC.Bytes(word), s.word[:0], 0, true
		case s.classes.of(r)&unfolded != 0:
			s.word = utf8.AppendRune(s.word, foldRune(r))
		case s.classes.of(r)&letter != 0:
			s.word = append(s.word, word[i-size:i]...)
		}
	}
	return s.word
}

func isAccent(r rune) bool { return '\u0300' <= r && r <= '\u036F' || r == '\u3099' || r == '\u309A' }
