package fit

import (
	"encoding/binary"
	"slices"

	"github.com/pageclass/pageclass/internal/terms"
)

// wordSet is word IDs in ascending order, each as a varint of its distance from the one before. Most take one byte.
type wordSet []byte

func packWords(ids []terms.WordID) wordSet {
	ids = slices.Clone(ids)
	slices.Sort(ids)
	packed, last := make([]byte, 0, 2*len(ids)), terms.WordID(0)
	for _, id := range ids {
		packed, last = binary.AppendUvarint(packed, uint64(id-last)), id
	}
	return slices.Clone(packed)
}

func (s wordSet) all(yield func(terms.WordID) bool) {
	for id := terms.WordID(0); len(s) > 0; {
		gap, size := binary.Uvarint(s)
		if id, s = id+terms.WordID(gap), s[size:]; !yield(id) {
			return
		}
	}
}
