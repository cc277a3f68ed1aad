package terms

import (
	"encoding/binary"
	"slices"

	"github.com/pageclass/pageclass/internal/text"
)

// senses numbers the distinct senses of an index.
type senses struct {
	index *Index
	known map[string]Sense
	key   []byte
}

func newSenses(index *Index) *senses {
	s := &senses{index: index, known: map[string]Sense{}}
	index.ListsFrom = []uint32{0}
	s.of(nil, 0)
	return s
}

func (s *senses) of(lists []Listing, languages text.LanguageSet) Sense {
	lists = slices.Compact(slices.Sorted(slices.Values(lists)))
	s.key = binary.LittleEndian.AppendUint64(s.key[:0], uint64(languages))
	for _, list := range lists {
		s.key = binary.LittleEndian.AppendUint32(s.key, uint32(list))
	}
	sense, ok := s.known[string(s.key)]
	if x := s.index; !ok {
		sense = Sense(len(x.Languages))
		s.known[string(s.key)] = sense
		x.Languages, x.Lists = append(x.Languages, languages), append(x.Lists, lists...)
		x.ListsFrom = append(x.ListsFrom, uint32(len(x.Lists)))
	}
	return sense
}
