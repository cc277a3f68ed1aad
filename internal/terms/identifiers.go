package terms

import (
	"math/bits"
	"slices"

	"github.com/pageclass/pageclass/internal/scan"
	"github.com/pageclass/pageclass/internal/text"
)

// MaxIdentifiers is how many bytes of class names and the like are read. Longer values are lists of styling classes.
const MaxIdentifiers = scan.Block

// IdentifierReader reads class names and the like, in which camelCase parts words, and digits and punctuation mean nothing.
// It returns a value's hints at once, and counts its words later, many at a time.
type IdentifierReader struct {
	reader *Reader
	tally  Tally
	spaced []byte

	// The words that wait to be counted.
	words, bytes int
	hashes       [identifierBatch]uint64
	bounds       [2 * identifierBatch]uint16
	tokens       [identifierBatch]Token
	folded       [identifierText + scan.Block + scan.Padding]byte
}

const (
	identifierBatch = 256
	identifierText  = 2 << 10
)

// NewIdentifierReader returns an IdentifierReader that shares the buffers of r.
func NewIdentifierReader(r *Reader) *IdentifierReader {
	return &IdentifierReader{reader: r, tally: NewTally(r.vocabulary)}
}

// ReadRaw reads an undecoded value of at most MaxIdentifiers bytes that has [scan.Padding] to spare.
// It returns false if the value must be decoded and given to Read.
func (r *IdentifierReader) ReadRaw(value []byte, counts bool) (hints Marks, ok bool) {
	if r.words > identifierBatch-MaxIdentifiers || r.bytes > identifierText {
		r.Tally()
	}
	lower, upper, coded := scan.Identifier((*[scan.Block]byte)(r.folded[r.bytes:]), (*[scan.Block]byte)(value[:scan.Block]))
	within := uint64(1)<<uint(len(value)) - 1
	if coded&within != 0 {
		return 0, false
	}
	letters, humps := (lower|upper)&within, upper&(lower<<1)&within
	starts, lasts := letters&^(letters<<1)|humps, letters&^(letters>>1)|humps>>1
	n, origin := uint(r.words), r.bytes
	for ; starts != 0 && lasts != 0; starts, lasts, n = starts&(starts-1), lasts&(lasts-1), n+1 {
		r.bounds[2*(n%identifierBatch)] = uint16(origin + bits.TrailingZeros64(starts))
		r.bounds[2*(n%identifierBatch)+1] = uint16(origin + bits.TrailingZeros64(lasts) + 1)
	}
	words := batch{r.hashes[r.words:n], r.folded[:origin+len(value)], r.bounds[2*r.words:], false}
	wordKey.HashSpans(words.hashes, words.folded, words.bounds)
	if counts {
		r.words, r.bytes = int(n), len(words.folded)
	}
	return r.reader.vocabulary.hints(words), true
}

// Read reads the start of any value.
func (r *IdentifierReader) Read(value []byte, counts bool) (hints Marks) {
	r.spaced = text.AppendUnglued(r.spaced[:0], value[:min(len(value), MaxIdentifiers)])
	words := slices.DeleteFunc(r.reader.Split(r.spaced), func(t Token) bool { return !t.Has(Word) })
	if counts {
		r.tally.Add(words...)
	}
	return MarksOf(words) & hintMarks
}

// Tally returns the words that were to be counted.
func (r *IdentifierReader) Tally() *Tally {
	r.reader.vocabulary.lookUp(r.tokens[:], batch{r.hashes[:r.words], r.folded[:], r.bounds[:], false})
	r.tally.Add(r.tokens[:r.words]...)
	r.words, r.bytes = 0, 0
	return &r.tally
}
