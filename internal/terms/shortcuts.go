package terms

import (
	"hash/maphash"
	"math/bits"
	"strings"

	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

// shortcuts spare a dictionary nearly all calls to the stemmer. They change no result.
type shortcuts struct {
	seed maphash.Seed
	// known is an open-addressed table of the words whose stems came with the model. It is keyed by a
	// 64-bit hash alone, which makes it several times faster to fill at start-up than a map.
	known []knownWord
	// roots is a Bloom filter of all terms and their roots, set once the dictionary is closed.
	roots []uint64
}

type knownWord struct {
	hash uint64
	id   ID
}

// learnStems takes in stems that are known ahead.
func (d *Dictionary) learnStems(stems []model.Stem) {
	words := 0
	for _, s := range stems {
		words += 1 + strings.Count(s.Words, " ")
	}
	d.seed, d.known = maphash.MakeSeed(), make([]knownWord, words+words/2+1)
	for _, s := range stems {
		id := d.ID(s.Stem)
		for word := range strings.SplitSeq(s.Words, " ") {
			hash := maphash.String(d.seed, word)
			*d.knownSlot(hash) = knownWord{hash, id}
		}
	}
}

// knownSlot returns the slot that holds hash, or the empty one in which it belongs.
func (s *shortcuts) knownSlot(hash uint64) *knownWord {
	i, _ := bits.Mul64(hash, uint64(len(s.known)))
	for s.known[i].hash != hash && s.known[i].id != 0 {
		if i++; i == uint64(len(s.known)) {
			i = 0
		}
	}
	return &s.known[i]
}

func (d *Dictionary) learnRoots() {
	d.roots = make([]uint64, 1+len(d.names)/2)
	for _, name := range d.names {
		set, asStem, _ := d.rootBits(maphash.String(d.seed, name))
		*set |= asStem
		for root := range text.StemRoots(name) {
			set, _, asRoot := d.rootBits(maphash.String(d.seed, root))
			*set |= asRoot
		}
	}
}

func (s *shortcuts) rootBits(hash uint64) (set *uint64, asStem, asRoot uint64) {
	i, _ := bits.Mul64(hash, uint64(len(s.roots)))
	asStem = 1<<(hash%64) | 1<<(hash/64%64) | 1<<(hash/4096%64)
	return &s.roots[i], asStem, bits.RotateLeft64(asStem, 1)
}

// mayHaveStem is false only if the stem of a folded word is not in the closed dictionary.
func (s *shortcuts) mayHaveStem(word []byte) bool {
	lengths, ok := text.RootLengths(word)
	for ; lengths != 0; lengths &= lengths - 1 {
		n := bits.TrailingZeros64(lengths)
		set, asStem, asRoot := s.rootBits(maphash.Bytes(s.seed, word[:n]))
		if *set&asStem == asStem || *set&asRoot == asRoot && n < len(word) {
			return true
		}
	}
	return !ok
}

// wordID returns the ID of a folded word's stem.
func (d *Dictionary) wordID(word []byte) ID {
	if id := d.knownSlot(maphash.Bytes(d.seed, word)).id; id != 0 {
		return id
	}
	if !d.open {
		if !d.mayHaveStem(word) {
			return 0
		}
		return d.ID(text.Stem(string(word)))
	}
	id, ok := d.met[string(word)]
	if !ok {
		spelling := string(word)
		id = d.ID(text.Stem(spelling))
		d.met[spelling] = id
	}
	return id
}
