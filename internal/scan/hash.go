package scan

import (
	"encoding/binary"
	"math/rand/v2"
)

// Key chooses one of a family of hash functions. They are NH, from UMAC (Black and others, 1999),
// over each 32 bytes, with the length and the hash so far mixed in.
type Key [hashBlock / 4]uint32

const (
	hashBlock = 32
	hashMixer = 0x9E3779B97F4A7C15
)

// RandomKey returns a key that no page can aim a collision at.
func RandomKey() (k Key) {
	for i := range k {
		k[i] = rand.Uint32()
	}
	return k
}

// Hash returns the hash of b, which must have [Padding] to spare.
func (k *Key) Hash(b []byte) uint64 {
	if _ = b[:len(b)+hashBlock]; hasAVX2 {
		return hashAVX2(k, b)
	}
	return hashGo(k, b)
}

// HashSpans sets each of hashes to the hash of a span of b, which must have [Padding] to spare.
// bounds has the start and the end of each. A span is cut to what lies within b.
func (k *Key) HashSpans(hashes []uint64, b []byte, bounds []uint16) {
	if _, bounds = b[:len(b)+hashBlock], bounds[:2*len(hashes)]; hasAVX2 {
		hashSpansAVX2(k, hashes, b, bounds)
	} else {
		hashSpansGo(k, hashes, b, bounds)
	}
}

// firstBytes, read from hashBlock-n on, is a mask of n bytes.
var firstBytes = func() (masks [2 * hashBlock]byte) {
	for i := range hashBlock {
		masks[i] = 0xFF
	}
	return masks
}()

func hashGo(k *Key, b []byte) uint64 {
	product := func(i int, x uint64) uint64 { return uint64(uint32(x)+k[2*i]) * uint64(uint32(x>>32)+k[2*i+1]) }
	word := func(b []byte, i int) uint64 { return binary.LittleEndian.Uint64(b[8*i:]) }
	hash := uint64(len(b))
	for ; len(b) > hashBlock; b = b[hashBlock:] {
		hash = (hash + product(0, word(b, 0)) + product(1, word(b, 1)) + product(2, word(b, 2)) + product(3, word(b, 3))) * hashMixer
	}
	mask := firstBytes[hashBlock-len(b):][:hashBlock]
	b = b[:hashBlock]
	return (hash + product(0, word(b, 0)&word(mask, 0)) + product(1, word(b, 1)&word(mask, 1)) +
		product(2, word(b, 2)&word(mask, 2)) + product(3, word(b, 3)&word(mask, 3))) * hashMixer
}

func hashSpansGo(k *Key, hashes []uint64, b []byte, bounds []uint16) {
	for i := range hashes {
		end := min(int(bounds[2*i+1]), len(b))
		hashes[i] = hashGo(k, b[min(int(bounds[2*i]), end):end])
	}
}
