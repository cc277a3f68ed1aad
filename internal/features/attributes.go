package features

import (
	"hash/maphash"
	"slices"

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
	salt  uint64 // changes with each page, which forgets all slots without clearing them
	slots [1 << 10]struct {
		hash    uint64
		marks   terms.Marks
		counted bool // its words are in the bag
	}
}

// namingAttrs are those that are read of each element, in the content and in the furniture.
// Reading the rest takes a tenth of the time of a page and makes no result better.
var namingAttrs = func() (attrs [256]struct{ content, furniture skim.AttrSet }) {
	for e, layout := range layouts {
		if layout != inline && layout != empty {
			attrs[e].content = naming
		}
	}
	for _, control := range []atom.Atom{atom.A, atom.Button, atom.Form, atom.Img, atom.Input} {
		attrs[skim.ElementOf(control)].content, attrs[skim.ElementOf(control)].furniture = naming, naming
	}
	attrs[skim.ElementOf(atom.Body)].content = naming
	attrs[skim.ElementOf(atom.Meta)].content = 1 << skim.ItemProp
	return attrs
}()

// maxIdentifiers is how many bytes of a value are read. Longer ones are lists of styling classes.
const maxIdentifiers = 64

// readAttributes counts the words that name an element and returns their marks. own is the context that it opens.
func (x *Extractor) readAttributes(t *skim.Tag, own context) (marks terms.Marks) {
	if t.Has(skim.ItemType) {
		x.readTypes(t.Attr(skim.ItemType), ' ')
	}
	inContent, attrs := (x.outline.top().context|own)&inFurniture == 0, t.Attrs&namingAttrs[t.Element].furniture
	if inContent {
		attrs = t.Attrs & namingAttrs[t.Element].content
	}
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
	hash := maphash.Bytes(x.attributes.seed, t.Raw(a)) + x.attributes.salt
	slot := &x.attributes.slots[hash%uint64(len(x.attributes.slots))]
	if slot.hash == hash && (slot.counted || !inContent) {
		return slot.marks
	}
	slot.hash, slot.counted = hash, inContent
	value := t.Attr(a)
	x.scratch[0] = text.AppendIdentifierWords(slices.Grow(x.scratch[0][:0], 2*maxIdentifiers+terms.Padding), value[:min(len(value), maxIdentifiers)])
	x.identifiers = x.reader.Append(x.identifiers[:0], x.scratch[0])
	slot.marks = marksOf(x.identifiers)
	if inContent {
		x.bag.AddAllOnce(Attribute, x.identifiers)
	}
	return slot.marks
}
