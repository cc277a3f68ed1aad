package skim

import (
	"bytes"
	"math/bits"

	"golang.org/x/net/html/atom"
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
	Name
	Property
	Rel
	Role
	Src
	Type
	Value
	charsetAttr
	httpEquiv
	attrCount
)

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
	case "href":
		return Href
	case "id":
		return ID
	case "itemprop":
		return ItemProp
	case "itemtype":
		return ItemType
	case "name":
		return Name
	case "property":
		return Property
	case "rel":
		return Rel
	case "role":
		return Role
	case "src":
		return Src
	case "type":
		return Type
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

const (
	maxValue = 1 << 10 // bytes of a value that a Handler sees
	// maxRawValue leaves room for a value of maxValue bytes written as character references.
	maxRawValue = 16 * maxValue
)

// Tag is a start tag.
type Tag struct {
	Element Element
	Attrs   AttrSet // those that the tag has

	values  [attrCount][]byte
	decoder *decoder          // set while values are as the page wrote them
	decoded [attrCount][]byte // storage for values that had to be decoded
	copies  [attrCount][]byte // storage for values whose source does not last
}

// Has reports whether the tag has the attribute.
func (t *Tag) Has(a Attr) bool { return t.Attrs>>(a%32)&1 != 0 }

// Attr returns the start of the attribute's value, up to a kilobyte.
func (t *Tag) Attr(a Attr) []byte {
	if !t.Has(a) {
		return nil
	}
	value := t.values[a]
	if t.decoder != nil {
		if bytes.IndexByte(value, '\r') >= 0 { // the kind of line end must not move the place where a value is cut
			value = bytes.ReplaceAll(value, []byte("\r\n"), []byte("\n"))
		}
		value = t.decoder.decode(&t.decoded[a], value, inAttribute)
	}
	return value[:min(len(value), maxValue)]
}

// Raw returns the value of an attribute that the tag has, perhaps undecoded.
// Within a page, equal raw values decode alike.
func (t *Tag) Raw(a Attr) []byte { return t.values[a] }

// Is reports whether the attribute has the given value, in any case.
func (t *Tag) Is(a Attr, value string) bool {
	return bytes.EqualFold(bytes.TrimSpace(t.Attr(a)), []byte(value))
}

// set keeps a value unless the tag has the attribute already. It has no branch, as none could be predicted.
func (t *Tag) set(a Attr, value []byte) {
	if t.Has(a) {
		a = otherAttr
	}
	t.Attrs |= 1 << (a % 32) &^ (1 << otherAttr)
	t.values[a] = value
}

// detach copies the values out of a buffer that is about to be overwritten.
func (t *Tag) detach() {
	for rest := t.Attrs; rest != 0; {
		a := rest.Pop()
		t.copies[a] = append(t.copies[a][:0], t.values[a]...)
		t.values[a] = t.copies[a]
	}
}

func (t *Tag) opensLinkedData() bool {
	const mediaType = "application/ld+json"
	if t.Element.Atom() != atom.Script {
		return false
	}
	value := bytes.TrimSpace(t.Attr(Type))
	return len(value) >= len(mediaType) && bytes.EqualFold(value[:len(mediaType)], []byte(mediaType))
}
