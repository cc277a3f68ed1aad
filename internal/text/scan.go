// Package text finds the words of UTF-8 text, folds and stems them, and tells
// their language. Pages, snippets and word lists all go through it, so a word
// means the same in each.
package text

import (
	"encoding/binary"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// Kind is what a token is.
type Kind uint8

// The kinds of token. Everything else, spaces and most punctuation, only separates them.
const (
	None     Kind = iota
	Word          // a run of letters, with any invisible characters inside it
	Number        // a run of digits, with its decimal and thousands marks
	Currency      // a currency sign
	Stop          // a mark that ends a sentence
	Invalid       // a byte that is not UTF-8, or the replacement character
)

// multibyte stands in byteKinds for the bytes that need decoding.
const multibyte = Invalid + 1

var byteKinds = func() (kinds [256]Kind) {
	for c := range kinds {
		switch {
		case c >= utf8.RuneSelf:
			kinds[c] = multibyte
		case unicode.IsLetter(rune(c)):
			kinds[c] = Word
		case unicode.IsDigit(rune(c)):
			kinds[c] = Number
		}
	}
	kinds['$'] = Currency
	kinds['.'], kinds['!'], kinds['?'] = Stop, Stop, Stop
	return kinds
}()

// Scan returns the first token of b that starts at or after i, as b[start:end],
// or None. It is fastest when b has eight bytes of capacity to spare.
func Scan(b []byte, i int) (kind Kind, start, end int) {
	for i < len(b) {
		kind, size := byteKinds[b[i]], 1
		if kind == None {
			i++
			continue
		}
		if kind == multibyte {
			kind, size = runeKind(b[i:])
		}
		switch kind {
		case None:
			i += size
		case Word:
			return Word, i, wordEnd(b, i)
		case Number:
			return Number, i, numberEnd(b, i)
		default:
			return kind, i, i + size
		}
	}
	return None, len(b), len(b)
}

func runeKind(b []byte) (Kind, int) {
	if b[0]&^1 == 0xD0 && len(b) > 1 && b[1]&0xC0 == 0x80 { // U+0400 to U+047F, all letters
		return Word, 2
	}
	r, size := utf8.DecodeRune(b)
	switch {
	case isCommonPunctuation(r):
		return None, size
	case r == utf8.RuneError:
		return Invalid, size
	case r == '…' || r == '。':
		return Stop, size
	case unicode.IsLetter(r):
		return Word, size
	case unicode.Is(unicode.Sc, r):
		return Currency, size
	}
	return None, size
}

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// wordEnd takes ASCII and Cyrillic letters eight bytes at a time, and any others one by one.
func wordEnd(b []byte, i int) int {
	for {
		for i+8 <= cap(b) && i < len(b) {
			n := leadingLetters(binary.LittleEndian.Uint64(b[i : i+8]))
			if i += n; n < 8 {
				break
			}
		}
		if i >= len(b) {
			return len(b)
		}
		if kind := byteKinds[b[i]]; kind != multibyte && kind != Word {
			return i
		}
		r, size := utf8.DecodeRune(b[i:])
		if isCommonPunctuation(r) || !unicode.IsLetter(r) && !invisible(r) {
			return i
		}
		i += size
	}
}

// isCommonPunctuation spares the searches of Unicode's tables for spaces, quotes and dashes.
func isCommonPunctuation(r rune) bool {
	return r == '\u00A0' || r == '«' || r == '»' || '‐' <= r && r <= '•'
}

// leadingLetters counts the bytes that start x and are all ASCII letters or all Cyrillic ones.
func leadingLetters(x uint64) int {
	if x&0x80 != 0 {
		return bits.TrailingZeros64(x&0xC0FEC0FEC0FEC0FE^0x80D080D080D080D0) / 16 * 2
	}
	lower := x&^highBits | 0x20*lowBits
	letters := (lower + (0x80-'a')*lowBits) &^ (lower + (0x7F-'z')*lowBits) &^ x
	return bits.TrailingZeros64(^letters&highBits) / 8
}

func numberEnd(b []byte, i int) int {
	for ; i < len(b); i++ {
		mark := (b[i] == '.' || b[i] == ',') && i+1 < len(b) && byteKinds[b[i+1]] == Number
		if byteKinds[b[i]] != Number && !mark {
			break
		}
	}
	return i
}

// invisible reports whether r takes no room of its own: a soft hyphen, a joiner, an accent.
func invisible(r rune) bool {
	return r >= '\u00AD' && (unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Mn, r))
}

// AppendUnglued appends an identifier to dst with a space at each camelCase hump.
func AppendUnglued(dst, identifier []byte) []byte {
	from := 0
	for i := 1; i < len(identifier); i++ {
		if identifier[i]-'A' < 26 && identifier[i-1]-'a' < 26 {
			dst = append(append(dst, identifier[from:i]...), ' ')
			from = i
		}
	}
	return append(dst, identifier[from:]...)
}
