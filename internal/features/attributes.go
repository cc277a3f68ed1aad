package features

import (
	"hash/maphash"

	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
)

// naming are the attributes in which authors say what an element is for.
const naming skim.AttrSet = 1<<skim.Class | 1<<skim.ID | 1<<skim.Name | 1<<skim.Action | 1<<skim.ItemProp | 1<<skim.Role

// attributeMemory remembers the values met on this page: most repeat many times.
type attributeMemory struct {
	seed  maphash.Seed
	slots [1 << 10]struct {
		hash    uint64
		marks   terms.Marks
		counted bool // its words are in the bag
	}
}

// readAttributes counts the words that name an element and returns their marks. own is the context that it opens.
func (x *Extractor) readAttributes(t *skim.Tag, own context) (marks terms.Marks) {
	if t.Has(skim.ItemType) {
		x.readTypes(t.Attr(skim.ItemType), ' ')
	}
	attrs := t.Attrs & naming
	if name := t.Element.Atom(); name == atom.Meta || name == atom.Link {
		attrs &= 1 << skim.ItemProp
	}
	inContent := (x.outline.top().context|own)&inFurniture == 0
	for attrs != 0 {
		marks |= x.readIdentifiers(t, attrs.Pop(), inContent)
	}
	if marks&markCart != 0 {
		x.count(cartTags)
	}
	if marks&markPrice != 0 {
		x.count(priceTags)
	}
	return marks
}

func (x *Extractor) readIdentifiers(t *skim.Tag, a skim.Attr, inContent bool) terms.Marks {
	hash := maphash.Bytes(x.attributes.seed, t.Raw(a))
	slot := &x.attributes.slots[hash%uint64(len(x.attributes.slots))]
	if slot.hash == hash && (slot.counted || !inContent) {
		return slot.marks
	}
	slot.hash, slot.marks, slot.counted = hash, 0, inContent
	x.scratch[0] = text.AppendUnglued(x.scratch[0][:0], t.Attr(a))
	for _, token := range x.reader.Split(x.scratch[0]) {
		if token.Letters < 2 {
			continue
		}
		slot.marks |= token.Marks
		if inContent {
			x.bag.AddOnce(Attribute, token.ID)
		}
	}
	return slot.marks
}
