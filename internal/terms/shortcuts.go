package terms

import (
	"hash/maphash"
	"math/bits"
	"strings"
	"sync/atomic"

	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

// shortcuts spare a dictionary nearly all calls to the stemmer. They change no result.
type shortcuts struct {
	seed  maphash.Seed
	known atomic.Pointer[knownWords]
	// roots is a Bloom filter of all terms and their roots.
	roots atomic.Pointer[rootFilter]
}

// knownWords is an open-addressed table of the words whose stems came with the model. It is keyed
// by a 64-bit hash alone, which makes it several times faster to fill than a map.
type knownWords []knownWord

type knownWord struct {
	hash uint64
	id   ID
}

// slot returns the slot that holds hash, or the empty one in which it belongs.
func (k knownWords) slot(hash uint64) *knownWord {
	i, _ := bits.Mul64(hash, uint64(len(k)))
	for k[i].hash != hash && k[i].id != 0 {
		if i++; i == uint64(len(k)) {
			i = 0
		}
	}
	return &k[i]
}

// LearnStems replaces the stems that are known ahead. A closed dictionary may be in use meanwhile.
func (d *Dictionary) LearnStems(tables ...model.Stems) {
	size := 1
	for _, stems := range tables {
		size += 3 * (1 + strings.Count(string(stems), " ") + strings.Count(string(stems), "\n")) / 2
	}
	known := make(knownWords, size+1)
	for _, stems := range tables {
		for line := range strings.Lines(string(stems)) {
			stem, words, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
			id := d.ID(stem)
			for word := range strings.SplitSeq(words, " ") {
				hash := maphash.String(d.seed, word)
				*known.slot(hash) = knownWord{hash, id}
			}
		}
	}
	d.known.Store(&known)
}

type rootFilter []uint64

// LearnRoots lets a closed dictionary rule words out without stemming them. It may be in use meanwhile.
func (d *Dictionary) LearnRoots() {
	roots := make(rootFilter, 1+len(d.names)/2)
	defer d.roots.Store(&roots)
	for _, name := range d.names {
		set, asStem, _ := roots.bits(maphash.String(d.seed, name))
		*set |= asStem
		for root := range text.StemRoots(name) {
			set, _, asRoot := roots.bits(maphash.String(d.seed, root))
			*set |= asRoot
		}
	}
}

func (f rootFilter) bits(hash uint64) (set *uint64, asStem, asRoot uint64) {
	i, _ := bits.Mul64(hash, uint64(len(f)))
	asStem = 1<<(hash%64) | 1<<(hash/64%64) | 1<<(hash/4096%64)
	return &f[i], asStem, bits.RotateLeft64(asStem, 1)
}

// mayHaveStem is false only if the stem of a folded word is not in the closed dictionary.
func (s *shortcuts) mayHaveStem(word []byte) bool {
	roots := s.roots.Load()
	if roots == nil {
		return true
	}
	lengths, ok := text.RootLengths(word)
	for ; lengths != 0; lengths &= lengths - 1 {
		n := bits.TrailingZeros64(lengths)
		set, asStem, asRoot := roots.bits(maphash.Bytes(s.seed, word[:n]))
		if *set&asStem == asStem || *set&asRoot == asRoot && n < len(word) {
			return true
		}
	}
	return !ok
}

// arena makes strings of words with one allocation for hundreds.
type arena struct{ strings.Builder }

func (a *arena) stringOf(word []byte) string {
	if a.Len()+len(word) > a.Cap() {
		a.Reset()
		a.Grow(4 << 10)
	}
	a.Write(word)
	return a.String()[a.Len()-len(word):]
}

// wordID returns the ID of a folded word's stem.
func (d *Dictionary) wordID(word []byte, a *arena) ID {
	if id := d.known.Load().slot(maphash.Bytes(d.seed, word)).id; id != 0 {
		return id
	}
	if !d.open {
		if !d.mayHaveStem(word) {
			return 0
		}
		return d.ID(text.Stem(a.stringOf(word)))
	}
	id, ok := d.met[string(word)]
	if !ok {
		spelling := string(word)
		id = d.ID(text.Stem(spelling))
		d.met[spelling] = id
	}
	return id
}
