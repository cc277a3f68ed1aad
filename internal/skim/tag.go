package skim

import (
	"bytes"
	"math/bits"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/scan"
)

// Attr is one of the attributes that a [Tag] keeps.
type Attr uint8

// The attributes kept.
const (
	otherAttr Attr = iota
	Action
	Alt
	Class
	Content
	Href
	ID
	ItemProp
	ItemType
	Lang
	Name
	Property
	Rel
	Role
	Style
	Type
	TypeOf
	Value
	charsetAttr
	httpEquiv
	shadowRootMode
	// Of the rest, a tag keeps only that they are there.
	Disabled
	Hidden
	ItemScope
	attrCount
)

const valued AttrSet = 1<<Disabled - 1

func attrNamed(name string) Attr {
	switch name {
	case "action":
		return Action
	case "alt":
		return Alt
	case "class":
		return Class
	case "content":
		return Content
	case "disabled":
		return Disabled
	case "hidden":
		return Hidden
	case "href":
		return Href
	case "id":
		return ID
	case "itemprop":
		return ItemProp
	case "itemscope":
		return ItemScope
	case "itemtype":
		return ItemType
	case "lang":
		return Lang
	case "name":
		return Name
	case "property":
		return Property
	case "rel":
		return Rel
	case "role":
		return Role
	case "style":
		return Style
	case "type":
		return Type
	case "typeof":
		return TypeOf
	case "shadowrootmode", "shadowroot":
		return shadowRootMode
	case "value":
		return Value
	case "charset":
		return charsetAttr
	case "http-equiv":
		return httpEquiv
	}
	return otherAttr
}

// AttrSet is a set of attributes, with bit 1<<a for each.
type AttrSet uint32

// Pop removes and returns a member of a set that is not empty.
func (s *AttrSet) Pop() Attr {
	a := Attr(bits.TrailingZeros32(uint32(*s)))
	*s &= *s - 1
	return a
}

// set returns the set of just a, or the empty one for an attribute that is not kept.
func (a Attr) set() AttrSet { return 1 << (a % scan.Slots) &^ (1 << otherAttr) }

const (
	maxValue = 1 << 10 // bytes of a value that a Handler sees
	// maxRawValue leaves room for a value of maxValue bytes written as character references.
	maxRawValue = 16 * maxValue
)

// Tag is a start tag.
type Tag struct {
	Element Element
	Attrs   AttrSet // those that the tag has

	values  *[scan.Slots]scan.Span // in source
	source  []byte                 // the window, or storage
	storage []byte
	stored  [scan.Slots]scan.Span

	decoder *decoder          // set while values are as the page wrote them
	decoded [attrCount][]byte // storage for values that had to be decoded
}

// Has reports whether the tag has the attribute.
func (t *Tag) Has(a Attr) bool { return t.Attrs>>(a%scan.Slots)&1 != 0 }

// Attr returns the start of the attribute's value, up to a kilobyte.
func (t *Tag) Attr(a Attr) []byte {
	value := t.Raw(a)
	if t.decoder != nil && len(value) > 0 {
		if bytes.IndexByte(value, '\r') >= 0 { // the kind of line end must not move the place where a value is cut
			value = bytes.ReplaceAll(value, []byte("\r\n"), []byte("\n"))
		}
		value = t.decoder.decode(&t.decoded[a], value, inAttribute)
	}
	return value[:min(len(value), maxValue)]
}

// Raw returns the attribute's value, perhaps undecoded. Unless it is nil, it has [scan.Padding] to spare.
func (t *Tag) Raw(a Attr) []byte {
	if t.Attrs&valued>>(a%scan.Slots)&1 == 0 {
		return nil
	}
	value := t.values[a%scan.Slots]
	return t.source[value.From:value.To]
}

// Is reports whether the attribute has the given value, in any case.
func (t *Tag) Is(a Attr, value string) bool {
	return bytes.EqualFold(bytes.TrimSpace(t.Attr(a)), []byte(value))
}

// reset starts a tag whose values will be copied.
func (t *Tag) reset(e Element) {
	t.Element, t.Attrs, t.values, t.storage = e, 0, &t.stored, t.storage[:0]
}

// keep copies a value unless the tag has the attribute already.
func keep[Text string | []byte](t *Tag, a Attr, value Text) {
	if a == otherAttr || t.Has(a) {
		return
	}
	from := len(t.storage)
	t.storage = slices.Grow(append(t.storage, value...), scan.Padding)
	t.source, t.stored[a] = t.storage, scan.Span{From: uint32(from), To: uint32(len(t.storage))}
	t.Attrs |= a.set()
}

func (t *Tag) opensShadowRoot() bool {
	return t.Element.Atom() == atom.Template && (t.Is(shadowRootMode, "open") || t.Is(shadowRootMode, "closed"))
}

func (t *Tag) opensLinkedData() bool {
	const mediaType = "application/ld+json"
	if t.Element.Atom() != atom.Script {
		return false
	}
	value := bytes.TrimSpace(t.Attr(Type))
	return len(value) >= len(mediaType) && bytes.EqualFold(value[:len(mediaType)], []byte(mediaType))
}

// MetaKey returns the attribute that says what the content of a meta is.
func (t *Tag) MetaKey() Attr {
	if t.Has(Property) {
		return Property
	}
	return Name
}
