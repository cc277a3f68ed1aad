package scan

import (
	"encoding/binary"
	"math/bits"
)

// MarkupChunk is the most bytes that one [Markup] describes.
const MarkupChunk = 2 << 10

// Markup is an index of a chunk of HTML.
type Markup struct {
	// Delimiters are the places of each "<", and from there of each double quote up to the next ">", and
	// of that. It is longer than they can be: the kernel writes past them, and a mask can bound an index.
	Delimiters [2 * MarkupChunk]uint16
	printed    [2 * MarkupChunk / 8]byte // a bit for each byte above the space
}

// Index indexes a chunk of whole blocks, and returns the number of delimiters.
func (m *Markup) Index(chunk []byte) int {
	chunk = chunk[:min(len(chunk), MarkupChunk)&^(Block-1)]
	if hasAVX2 {
		return indexAVX2(m, chunk)
	}
	return indexGo(m, chunk)
}

// Blanks counts the spaces and control characters from a place in the chunk on, up to 56.
// Those past the end of the chunk may or may not count.
func (m *Markup) Blanks(from uint16) uint16 {
	from %= MarkupChunk
	return uint16(bits.TrailingZeros64(binary.LittleEndian.Uint64(m.printed[from/8:][:8])>>(from%8) | 1<<56))
}

var markupClasses = newByteClasses(is('<'), is('>'), is('"'), between('!', 0xFF))

func indexGo(m *Markup, chunk []byte) (n int) {
	var open uint64
	for at := 0; at < len(chunk); at += Block {
		less, greater, quotes, printed := markupClasses.masks((*[Block]byte)(chunk[at:]))
		binary.LittleEndian.PutUint64(m.printed[at/8:], printed)
		// The carry from each "<" runs through its tag and stops on the ">".
		var sum uint64
		sum, open = bits.Add64(^greater, less, open)
		for found := less | (sum^^greater)&(greater|quotes); found != 0; found &= found - 1 {
			m.Delimiters[n%len(m.Delimiters)] = uint16(at + bits.TrailingZeros64(found))
			n++
		}
	}
	return n
}
