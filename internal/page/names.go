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
	known [1 << knownNameBits]knownName
}

const knownNameBits = 11

// knownName is most of a hash, above whether the value's words have been counted, above its hints.
type knownName uint64

const (
	counted  knownName = 1 << 16
	nameHash           = ^(counted<<1 - 1)
)

func (n *names) reset() {
	n.reader.Tally().Reset()
	n.salt += uint64(counted << 1)
}

// read returns the marks of the words in some attributes of a tag.
func (n *names) read(t *skim.Tag, attrs skim.AttrSet, inContent bool) (marks terms.Marks) {
	var wanted knownName
	if inContent {
		wanted = counted
	}
	for attrs != 0 {
		attr := attrs.Pop()
		value := t.Raw(attr)
		if value = value[:min(len(value), terms.MaxIdentifiers)]; len(value) == 0 {
			continue
		}
		hash := knownName(n.key.Hash(value)+n.salt) & nameHash
		known := &n.known[hash>>(64-knownNameBits)]
		if *known&(nameHash|wanted) != hash|wanted {
			hints, isPlain := n.reader.ReadRaw(value, inContent)
			if !isPlain { // its start may decode in more ways than one
				hints, hash = n.reader.Read(t.Attr(attr), inContent), 0
			}
			*known = hash | wanted | knownName(hints)
		}
		marks |= terms.Marks(*known)
	}
	return marks
}
