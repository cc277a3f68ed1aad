package counts

import (
	"bytes"

	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
)

// types finds the schema.org and Open Graph types.
type types struct {
	vocabulary terms.Vocabulary
	found      terms.Tally
	name       []byte
	unescaper  skim.Unescaper
	unescaped  []byte
}

const maxTypeName = 48

func (x *types) init(v terms.Vocabulary) { x.vocabulary, x.found = v, terms.NewTally(v) }

func (x *types) readTag(t *skim.Tag) {
	for _, attr := range [...]skim.Attr{skim.ItemType, skim.TypeOf} {
		if t.Has(attr) {
			x.readTypes(t.Attr(attr))
		}
	}
}

func (x *types) readMeta(key []byte, t *skim.Tag) {
	if string(key) == "og:type" {
		x.add("og:", t.Attr(skim.Content))
	}
	for _, prefix := range [...]string{"product:", "article:", "og:price:"} {
		if rest, ok := bytes.CutPrefix(key, []byte(prefix)); ok {
			x.add(prefix, rest)
		}
	}
}

// readLinkedData looks for the types without parsing, as much JSON-LD is not valid JSON.
func (x *types) readLinkedData(b []byte) {
	const maxValue = 256
	for {
		var found bool
		if _, b, found = bytes.Cut(b, []byte("@type")); !found {
			return
		}
		value := b[:min(len(b), maxValue)]
		if bytes.HasPrefix(bytes.TrimLeft(value, `\`), []byte("&")) { // a template has escaped the quotes
			x.unescaped = x.unescaper.Append(x.unescaped[:0], value)
			value = x.unescaped
		}
		value, ends := bytes.TrimLeft(value, "\"'\\: \t\r\n"), `"',}`
		if bytes.HasPrefix(value, []byte("[")) {
			ends = "]"
		}
		if end := bytes.IndexAny(value, ends); end >= 0 {
			x.readTypes(value[:end])
		}
	}
}

// readTypes reads a list of schema.org types, each a name or an address that ends in one.
func (x *types) readTypes(list []byte) {
	for item := range bytes.FieldsFuncSeq(list, func(r rune) bool { return r <= ' ' || r == ',' }) {
		item = bytes.TrimRight(item, "/\"'\\ \t\r\n")
		x.add("type:", item[bytes.LastIndexAny(item, "/:#")+1:])
	}
}

// add counts a type under a name made only of what is safe in a model file and on a terminal.
func (x *types) add(prefix string, name []byte) {
	var lower [2 * maxTypeName]byte
	x.name = append(x.name[:0], prefix...)
	for _, c := range lowerASCII(lower[:0], name) {
		if (c-'a' < 26 || c == ':' || c == '.' || c == '_') && len(x.name) < maxTypeName {
			x.name = append(x.name, c)
		}
	}
	if len(x.name) > len(prefix) {
		x.found.Add(terms.TokenOf(x.vocabulary.Find(x.name)))
	}
}

// lowerASCII appends as much of b as dst has room for, in lower case.
func lowerASCII(dst, b []byte) []byte {
	for _, c := range b[:min(len(b), cap(dst)-len(dst))] {
		if c-'A' < 26 {
			c |= 0x20
		}
		dst = append(dst, c)
	}
	return dst
}
