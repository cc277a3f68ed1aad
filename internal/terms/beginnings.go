package terms

import (
	"encoding/binary"
	"math/bits"

	"github.com/pageclass/pageclass/internal/scan"
)

// Beginnings are the list entries that match the start of a text: prefixes, and words of scripts without spaces.
type Beginnings struct {
	// Lengths has, for the first bytes of entries, a bit for each length that one has. So most texts take two look-ups.
	Lengths scan.Table
	Entries scan.Table // the index of each in Tokens
	Tokens  []Token    // with no term; the first is that of an unknown word
}

// An entry is known by its first shortKey bytes, or by its first longKey if it has that many.
const (
	shortKey, longKey = 3, 6
	maxBeginning      = scan.ValueBits
)

func hashStart(b []byte, size int) uint64 {
	first := binary.LittleEndian.Uint64(b[:8]) << (64 - 8*size)
	return hashPair(ID(first>>32), ID(first))
}

func newBeginnings(words []string) Beginnings {
	var entries, starts []entry
	lengths := map[uint64]uint32{}
	for i, word := range words {
		key := shortKey
		if len(word) >= longKey {
			key = longKey
		}
		lengths[hashStart(padded(word), key)] |= 1 << (len(word) - 1)
		entries = append(entries, entry{hashWord(word), uint32(1 + i)})
	}
	for hash, set := range lengths {
		starts = append(starts, entry{hash, set})
	}
	b := Beginnings{Lengths: newTable(starts), Entries: newTable(entries), Tokens: make([]Token, 1+len(words))}
	for i := range b.Tokens {
		b.Tokens[i] = Token(Word)
	}
	return b
}

func padded(word string) []byte { return append(make([]byte, 0, len(word)+scan.Padding), word...) }

// longest returns the longest entry that starts text, which must have [scan.Padding] to spare, or zeros.
func (b *Beginnings) longest(text []byte) (size int, index uint32) {
	lengths := b.Lengths.Get(hashStart(text, shortKey)) | b.Lengths.Get(hashStart(text, longKey))
	for lengths &= 1<<min(len(text), maxBeginning) - 1; lengths != 0; lengths &^= 1 << (size - 1) {
		size = bits.Len32(lengths)
		if index = b.Entries.Get(wordKey.Hash(text[:size])); index != 0 {
			return size, index
		}
	}
	return 0, 0
}

// token returns what the start of a word says of it.
func (b *Beginnings) token(word []byte) Token {
	_, index := b.longest(word)
	return b.Tokens[index]
}
