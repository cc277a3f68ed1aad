package text

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"
)

// IsASCII reports whether all of b is ASCII.
func IsASCII(b []byte) bool {
	var all uint64
	for ; len(b) >= 8; b = b[8:] {
		all |= binary.LittleEndian.Uint64(b)
	}
	for _, c := range b {
		all |= uint64(c)
	}
	return all&0x8080808080808080 == 0
}

// LastRuneStart returns where the last character of a long text starts, whole or not: a cut there splits none.
func LastRuneStart(b []byte) int {
	i := len(b) - 1
	for i > len(b)-utf8.UTFMax && !utf8.RuneStart(b[i]) {
		i--
	}
	return i
}

// WordBoundary returns a place in the second half of a long text that splits no word, or at least no character.
func WordBoundary(b []byte) int {
	if i := bytes.LastIndexAny(b, " \n"); i > len(b)/2 {
		return i
	}
	return LastRuneStart(b)
}
