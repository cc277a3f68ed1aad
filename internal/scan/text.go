package scan

import (
	"encoding/binary"
	"math/bits"
)

// TextMasks sort the bytes of one block of UTF-8 text.
type TextMasks struct {
	Latin   uint64 // ASCII letters
	Russian uint64 // both bytes of А to я, but for Ъ and ъ, which Russian seldom has and Bulgarian often
	Number  uint64 // digits, and a point or comma between two
	Sign    uint64 // any other ".", and "!", "?" and "$"
	Other   uint64 // any other byte that is not ASCII
}

// Fold sorts a block of text for each of masks, and copies the blocks to folded with their Latin and
// Russian letters in lower case. The blocks start at text[1], as each byte is judged with both its neighbours.
func Fold(masks []TextMasks, folded, text []byte) {
	size := len(masks) * Block
	if folded, text = folded[:size], text[:size+2]; hasAVX2 {
		foldAVX2(masks, folded, text)
	} else {
		foldGo(masks, folded, text)
	}
}

func isUpper(c byte) bool { return c-'A' < 26 }
func isDigit(c byte) bool { return c-'0' < 10 }

var textClasses = newByteClasses(
	func(c byte) bool { return isUpper(c &^ 0x20) },
	isDigit,
	func(c byte) bool { return c == '.' || c == ',' || c == '!' || c == '?' || c == '$' },
	between(0x80, 0xFF),
)

func foldGo(masks []TextMasks, folded, text []byte) {
	for i := range masks {
		around, out := (*[Block + 2]byte)(text[i*Block:]), (*[Block]byte)(folded[i*Block:])
		*out = [Block]byte(around[1:])
		latin, digits, signs, high := textClasses.masks(out)
		m := TextMasks{Latin: latin, Number: digits}
		lowerLatin(out)
		for ; signs != 0; signs &= signs - 1 {
			at := bits.TrailingZeros64(signs)
			switch c := out[at]; {
			case (c == '.' || c == ',') && isDigit(around[at]) && isDigit(around[at+2]):
				m.Number |= 1 << at
			case c != ',':
				m.Sign |= 1 << at
			}
		}
		for rest := high; rest != 0; rest &= rest - 1 {
			at := bits.TrailingZeros64(rest) % Block
			// The byte is the first or the second of a pair, by whether it is a lead byte.
			second := int(^out[at] >> 6 & 1)
			lead, trail := around[at+1-second], around[at+2-second]
			if lower := russianLetters[uint(lead&1)<<8|uint(trail)]; lead&^1 == 0xD0 && lower[0] != 0 {
				out[at] = lower[second]
				m.Russian |= 1 << at
			}
		}
		m.Other = high &^ m.Russian
		masks[i] = m
	}
}

// russianLetters has the lower case of each pair of bytes in [TextMasks.Russian], by its last nine bits.
var russianLetters = func() (lower [1 << 9][2]byte) {
	for r := 'а'; r <= 'я'; r++ {
		if r != 'ъ' {
			for _, form := range [...]string{string(r), string(r - ('а' - 'А'))} {
				lower[uint(form[0]&1)<<8|uint(form[1])] = [2]byte([]byte(string(r)))
			}
		}
	}
	return lower
}()

func lowerLatin(block *[Block]byte) {
	for i := 0; i < Block; i += 8 {
		x := binary.LittleEndian.Uint64(block[i:])
		low := x & (0x7F * eachByte)
		upper := (low + (0x80-'A')*eachByte) &^ (low + (0x7F-'Z')*eachByte) &^ x & (0x80 * eachByte)
		binary.LittleEndian.PutUint64(block[i:], x|upper>>2)
	}
}

// Identifier copies a block of class names or the like to folded with its ASCII letters in lower case.
// It returns the masks of those that were lower and upper case, and that of the bytes that may need
// decoding: "&", CR and all that are not ASCII.
func Identifier(folded, block *[Block]byte) (lower, upper, coded uint64) {
	if hasAVX2 {
		return identifierAVX2(folded, block)
	}
	return identifierGo(folded, block)
}

var identifierClasses = newByteClasses(between('a', 'z'), isUpper, func(c byte) bool { return c == '&' || c == '\r' || c >= 0x80 })

func identifierGo(folded, block *[Block]byte) (lower, upper, coded uint64) {
	lower, upper, coded, _ = identifierClasses.masks(block)
	if *folded = *block; upper != 0 {
		lowerLatin(folded)
	}
	return lower, upper, coded
}

// SpanSlack is how many entries [Spans] may overwrite after those that it gives.
const SpanSlack = 2 * 16

// Spans interleaves the places of the bits of starts with those of ends, and returns them in bounds.
// The two must have the same number of bits, and bounds room for all and [SpanSlack] more.
func Spans(bounds []uint16, starts, ends []uint64) []uint16 {
	size := 0
	for side, masks := range [...][]uint64{starts, ends} {
		size = 0
		for _, mask := range masks {
			size += 2 * bits.OnesCount64(mask)
		}
		if places := bounds[side : size+SpanSlack]; hasAVX2 {
			placesAVX2(places, masks)
		} else {
			placesGo(places, masks)
		}
	}
	return bounds[:size]
}

// placesGo writes the place of each bit to every other entry.
func placesGo(places []uint16, masks []uint64) {
	n := 0
	for i, mask := range masks {
		for ; mask != 0; mask &= mask - 1 {
			places[n] = uint16(i*Block + bits.TrailingZeros64(mask))
			n += 2
		}
	}
}
