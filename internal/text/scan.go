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

// Plain measures the commonest kind of word, all ASCII or all Cyrillic, without a branch on its length.
// It returns the number of such bytes that start b, and those bytes with the rest zeroed.
// They are a whole word if there are fewer than 16 and the next byte is ASCII and no letter.
func Plain(b *[16]byte) (n int, first, second uint64) {
	first, second = binary.LittleEndian.Uint64(b[:8]), binary.LittleEndian.Uint64(b[8:])
	endsInFirst, endsInSecond := notASCIILetters(first), notASCIILetters(second)
	if first&0x80 != 0 {
		endsInFirst, endsInSecond = notCyrillicLetters(first), notCyrillicLetters(second)
	}
	// Each mask has all the bits below the first byte that is no letter.
	firstMask := endsInFirst&-endsInFirst - 1
	secondMask := (endsInSecond&-endsInSecond - 1) & uint64(int64(firstMask)>>63)
	return (bits.Len64(firstMask) + bits.Len64(secondMask)) / 8, first & firstMask, second & secondMask
}

// notASCIILetters sets the lowest bit of each byte of x that is not an ASCII letter.
func notASCIILetters(x uint64) uint64 {
	lower := x&^highBits | 0x20*lowBits
	letters := (lower + (0x80-'a')*lowBits) &^ (lower + (0x7F-'z')*lowBits) &^ x
	return ^letters >> 7 & lowBits
}

// notCyrillicLetters sets the lowest bit of each pair of bytes that is not from U+0400 to U+047F.
func notCyrillicLetters(x uint64) uint64 {
	const pairLows = 0x0001000100010001
	wrong := x&(0xC0FE*pairLows) ^ 0x80D0*pairLows
	return (wrong>>1 + 0x7FFF*pairLows) >> 15 & pairLows
}

// Separates reports whether c is an ASCII character that is part of no token.
func Separates(c byte) bool { return byteKinds[c] == None }

// EndsWord reports whether c is an ASCII character other than a letter.
func EndsWord(c byte) bool { return byteKinds[c] != Word && byteKinds[c] != multibyte }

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

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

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

// AppendIdentifierWords is AppendUnglued for class names and the like, where digits and
// punctuation mean nothing: it makes spaces of them. dst must have room for twice the identifier.
func AppendIdentifierWords(dst, identifier []byte) []byte {
	n, last := len(dst), identifierByte{}
	dst = dst[:n+2*len(identifier)]
	for _, c := range identifier { // with no branches, as there is no pattern to predict
		this := identifierBytes[c]
		dst[n] = ' '
		n += int(last.lower & this.upper)
		dst[n] = this.becomes
		n += int(last.kept | this.kept)
		last = this
	}
	return dst[:n]
}

type identifierByte struct{ becomes, kept, lower, upper uint8 }

var identifierBytes = func() (table [256]identifierByte) {
	for c := range table {
		switch {
		case c >= utf8.RuneSelf:
			table[c] = identifierByte{becomes: byte(c), kept: 1}
		case unicode.IsLower(rune(c)):
			table[c] = identifierByte{becomes: byte(c), kept: 1, lower: 1}
		case unicode.IsUpper(rune(c)):
			table[c] = identifierByte{becomes: byte(c) | 0x20, kept: 1, upper: 1}
		default:
			table[c].becomes = ' '
		}
	}
	return table
}()

// IsControl tells the characters that a terminal would obey and not show.
func IsControl(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
