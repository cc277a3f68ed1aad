package page

import (
	"github.com/pageclass/pageclass/internal/scan"
	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
)

// names reads class names and the like. It remembers the values met on this page, as most repeat many times.
type names struct {
	reader *terms.IdentifierReader

	key  scan.Key
	salt uint64 // changes with each page, which forgets all that is known without clearing it
	// known is keyed by a hash alone. The key is random, so no page can aim for a collision.
	known [1 << knownNameBits]struct {
		hash    uint64
		marks   terms.Marks
		counted bool // its words are in the tally
	}
}

const knownNameBits = 10

func (n *names) reset() {
	n.reader.Tally().Reset()
	n.salt++
}

// read returns the marks of the words in some attributes of a tag.
func (n *names) read(t *skim.Tag, attrs skim.AttrSet, inContent bool) (marks terms.Marks) {
	for attrs != 0 {
		attr := attrs.Pop()
		value := t.Raw(attr)
		if value = value[:min(len(value), terms.MaxIdentifiers)]; len(value) == 0 {
			continue
		}
		hash := n.key.Hash(value) + n.salt
		known := &n.known[hash>>(64-knownNameBits)]
		if known.hash != hash || inContent && !known.counted {
			hints, isPlain := n.reader.ReadRaw(value, inContent)
			if known.hash = hash; !isPlain { // its start may decode in more ways than one
				hints, known.hash = n.reader.Read(t.Attr(attr), inContent), 0
			}
			known.marks, known.counted = hints, inContent
		}
		marks |= known.marks
	}
	return marks
}
