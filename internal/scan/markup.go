package scan

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// MarkupChunk is the most bytes that one [Markup] describes.
const MarkupChunk = 2 << 10

// Markup is an index of a chunk of HTML, and the tags read from it.
//
// Nearly all tags have the usual form: each value in quotes of one kind, with no "<" or ">" inside it.
// Their delimiters cut them into values and stretches, such as `<div class="` and `" href="`.
// The web has few distinct stretches, so the caller parses each once, and it is then known by its hash.
type Markup struct {
	// delimiters are the places of each "<", and from there of each quote up to the next ">", and of that.
	delimiters [MarkupChunk + indexSlack]uint32
	tags       [maxTags]Tag
	// known is keyed by a hash alone. The key is random, so no page can aim for a collision.
	known [1 << knownBits]knownStretch
	key   Key
	chunk []byte
	size  int // of delimiters
}

const (
	indexSlack = 16 // entries that the kernel may overwrite
	maxTags    = 48
	knownBits  = 11
)

// Stretch is what the bytes from a tag's "<" or a closing quote through the next delimiter say.
type Stretch struct {
	Attrs   uint32 // the bit 1<<Slot if the value is wanted, and any bits that need no value
	Slot    uint8  // for the value that follows
	Element uint8
	Flags   uint8
	IsLast  bool // no tag is read after this one
}

type knownStretch struct {
	hash uint64
	Stretch
}

// Slots is how many values a tag can keep.
const Slots = 32

// Span is a part of a text.
type Span struct{ From, To uint32 }

// Tag is a tag of the usual form, and the text after it. Places are in the chunk.
type Tag struct {
	Stretch        // the first, with the Attrs of all
	End     uint32 // the place after the ">"
	// Text runs to the next "<", from the first byte above the space or from 64 bytes on. If there is no such byte
	// it is empty or inverted. If the chunk has no further "<", it ends at End.
	Text   Span
	_      uint32
	Values [Slots]Span // those in Attrs
}

// Index indexes a chunk of whole blocks, which must have [Padding] to spare, for double or for single quotes.
func (m *Markup) Index(chunk []byte, single bool) {
	quote := byte('"')
	if single {
		quote = '\''
	}
	if m.key == (Key{}) {
		m.key = RandomKey()
	}
	m.chunk = chunk[:min(len(chunk), MarkupChunk)&^(Block-1)]
	switch _ = m.chunk[:len(m.chunk)+Padding]; {
	case hasAVX512:
		m.size = indexAVX512(&m.delimiters, m.chunk, quote)
	case hasAVX2:
		m.size = indexAVX2(&m.delimiters, m.chunk, quote)
	default:
		m.size = indexGo(&m.delimiters, m.chunk, quote)
	}
	if m.size > 0 {
		m.delimiters[m.size] = m.delimiters[m.size-1] + 1
	}
}

// Forget lets go of the chunk.
func (m *Markup) Forget() { m.chunk, m.size = nil, 0 }

// Delimiters returns the places of the chunk's delimiters.
func (m *Markup) Delimiters() []uint32 { return m.delimiters[:m.size] }

// Tags reads tags from the "<" that is delimiter first on. It also returns the delimiter after them, and that of the
// stretch at which it gave up, if it did: one that is unknown, has an attribute twice, or is cut off by the chunk's end.
func (m *Markup) Tags(first int) (tags []Tag, next, stuck int) {
	var n int
	if _ = m.delimiters[first:m.size]; hasAVX2 {
		n, next, stuck = tagsAVX2(&m.tags, &m.known, &m.key, m.chunk, m.delimiters[:m.size], first)
	} else {
		n, next, stuck = m.tagsGo(first)
	}
	return m.tags[:n], next, stuck
}

// NotStuck is what [Markup.Tags] returns in place of a stretch if it did not give up.
const NotStuck = -1

// StretchAt returns the stretch that starts at a delimiter which is not the last.
func (m *Markup) StretchAt(k int) []byte { return m.chunk[m.delimiters[k] : m.delimiters[k+1]+1] }

// Learn remembers what a stretch says, at the start of a tag or further on. It returns false if that was known.
func (m *Markup) Learn(k int, startsTag bool, s Stretch) bool {
	known, hash := m.find(m.key.Hash(m.StretchAt(k)), startsTag)
	if known.hash == hash {
		return false
	}
	s.Slot %= Slots
	pair := m.known[hash>>(64-knownBits)&^1:]
	pair[0], pair[1] = knownStretch{hash, s}, pair[0]
	return true
}

// find looks in a pair of entries: with one place each, two common stretches of a page would often push each other out.
func (m *Markup) find(hash uint64, startsTag bool) (*knownStretch, uint64) {
	if !startsTag {
		hash = ^hash
	}
	i := hash >> (64 - knownBits) &^ 1
	differs := m.known[i].hash ^ hash
	return &m.known[i|(differs|-differs)>>63], hash
}

var markupClasses = newByteClasses(is('<'), is('>'), is('"'), is('\''))

func indexGo(delimiters *[MarkupChunk + indexSlack]uint32, chunk []byte, quote byte) (n int) {
	var open uint64
	for at := 0; at < len(chunk); at += Block {
		less, greater, quotes, singleQuotes := markupClasses.masks((*[Block]byte)(chunk[at:]))
		if quote != '"' {
			quotes = singleQuotes
		}
		// The carry from each "<" runs through its tag and stops on the ">".
		var sum uint64
		sum, open = bits.Add64(^greater, less, open)
		for found := less | (sum^^greater)&(greater|quotes); found != 0; found &= found - 1 {
			delimiters[uint(n)%MarkupChunk] = uint32(at + bits.TrailingZeros64(found))
			n++
		}
	}
	return n
}

func (m *Markup) tagsGo(next int) (n, _, stuck int) {
	chunk, delimiters := m.chunk, m.delimiters[:m.size+1]
	for isLast := false; n < maxTags && next < m.size && !isLast; n++ {
		t, k := &m.tags[n], next
		for d := delimiters[k:]; ; k, d = k+2, d[2:] {
			if len(d) < 3 {
				return n, next, k
			}
			stretch := chunk[d[0] : d[1]+1]
			known, hash := m.find(hashGo(&m.key, stretch), k == next)
			switch {
			case known.hash != hash || k > next && t.Attrs&known.Attrs != 0:
				return n, next, k
			case k == next:
				t.Stretch = known.Stretch
			}
			if t.Attrs |= known.Attrs; chunk[d[1]] == '>' {
				t.End, t.Text = d[1]+1, Span{d[1] + 1, d[2]}
				break
			}
			t.Values[known.Slot%Slots] = Span{d[1] + 1, d[2]}
		}
		t.Text.From += blanks((*[Block]byte)(chunk[t.End : t.End+Block]))
		next, isLast = k+2, t.IsLast
	}
	return n, next, NotStuck
}

// blanks counts the spaces and control characters that start a block.
func blanks(block *[Block]byte) uint32 {
	for i := 0; i < Block; i += 8 {
		x := binary.LittleEndian.Uint64(block[i:])
		if printed := (x&(0x7F*eachByte) + (0x80-'!')*eachByte | x) & (0x80 * eachByte); printed != 0 {
			return uint32(i + bits.TrailingZeros64(printed)/8)
		}
	}
	return Block
}

// Find returns the place of the first c in b, which must have [Padding] to spare, or len(b).
// Unlike bytes.IndexByte it fetches ahead, as what it passes over is seldom in a cache.
func Find(b []byte, c byte) int {
	if hasAVX2 {
		return min(findAVX2(b[:len(b):len(b)+Padding], c), len(b))
	}
	return findGo(b, c)
}

func findGo(b []byte, c byte) int { return int(min(uint(bytes.IndexByte(b, c)), uint(len(b)))) }
