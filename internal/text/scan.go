// Package text finds the words of UTF-8 text, folds and stems them, and tells
// their language. Pages, snippets and word lists all go through it, so a word
// means the same in each.
package text

import (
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
// or None. It is fastest when b has sixteen bytes of capacity to spare.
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
	r, size := decodeRune(b)
	switch {
	case 'А' <= r && r <= 'я':
		return Word, size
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

// wordEnd takes ASCII and Cyrillic letters sixteen bytes at a time, and any others one by one.
func wordEnd(b []byte, i int) int {
	for {
		for n := 16; n == 16 && i+16 <= cap(b) && i < len(b); i += n {
			n, _, _ = Plain((*[16]byte)(b[i : i+16]))
		}
		if i >= len(b) {
			return len(b)
		}
		if EndsWord(b[i]) {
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

// IsControl tells the characters that a terminal would obey and not show.
func IsControl(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
