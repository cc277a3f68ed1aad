package text

import (
	"encoding/binary"
	"math/bits"
)

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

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
