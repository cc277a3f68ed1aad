package counts

import (
	"encoding/binary"
	"math/bits"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/terms"
)

// senses counts the senses of a page's words in each zone of text.
type senses struct {
	counts []inZones // by sense; that of Text has only what is neither prose nor a fragment until the page ends
	isMet  []byte    // by sense, in whole words of eight
	met    []terms.Sense
}

// inZones is a count for each zone of text.
type inZones [wordZones]uint32

func (s *senses) init(v terms.Vocabulary) {
	n := len(v.Index().Languages)
	s.counts, s.isMet = make([]inZones, n), make([]byte, n+7)
}

func (s *senses) add(zone linear.Zone, tokens []terms.Token) {
	counts, isMet := s.counts, s.isMet[:len(s.counts)]
	for _, token := range tokens {
		sense := token.Sense()
		counts[sense][zone]++
		isMet[sense] = 1
	}
}

// finish lists the senses met.
func (s *senses) finish() {
	for i := 0; i+8 <= len(s.isMet); i += 8 {
		for met := binary.LittleEndian.Uint64(s.isMet[i:]); met != 0; met &= met - 1 {
			sense := i + bits.TrailingZeros64(met)/8
			n := &s.counts[sense]
			n[Text] += n[Prose] + n[Fragment]
			s.met = append(s.met, terms.Sense(sense))
		}
	}
	clear(s.isMet)
}

func (s *senses) reset() {
	s.finish() // of a page that was left unfinished
	for _, sense := range s.met {
		s.counts[sense] = inZones{}
	}
	s.met = s.met[:0]
}
