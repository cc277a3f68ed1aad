package features

import (
	"bytes"

	"github.com/pageclass/pageclass/internal/skim"
)

const maxTypeName = 48

// readMeta reads the description and the Open Graph properties.
func (x *Extractor) readMeta(t *skim.Tag) {
	attr := skim.Name
	if t.Has(skim.Property) {
		attr = skim.Property
	}
	var buf [maxTypeName]byte
	switch key := lowerASCII(buf[:0], t.Attr(attr)); string(key) {
	case "description", "og:description":
		if tokens := x.split(t.Attr(skim.Content)); len(tokens) > 0 && !x.sawBlurb {
			x.sawBlurb = true
			x.add(Description, tokens)
		}
	case "og:url":
		x.readOwnAddress(t.Attr(skim.Content))
	case "og:type":
		x.addType("og:", t.Attr(skim.Content))
	default:
		for _, prefix := range [...]string{"product:", "article:", "og:price:"} {
			if rest, ok := bytes.CutPrefix(key, []byte(prefix)); ok {
				x.addType(prefix, rest)
			}
		}
	}
}

// LinkedData implements skim.Handler. It looks for the types without parsing, as much JSON-LD is not valid JSON.
func (x *Extractor) LinkedData(b []byte) {
	const maxValue = 256
	for {
		var found bool
		if _, b, found = bytes.Cut(b, []byte("@type")); !found {
			return
		}
		value, ends := bytes.TrimLeft(b[:min(len(b), maxValue)], "\"'\\: \t\r\n"), `"',}`
		if bytes.HasPrefix(value, []byte("[")) {
			ends = "]"
		}
		if end := bytes.IndexAny(value, ends); end >= 0 {
			x.readTypes(value[:end], ',')
		}
	}
}

// readTypes reads a list of schema.org types, each a name or an address that ends in one.
func (x *Extractor) readTypes(list []byte, separator byte) {
	for item := range bytes.SplitSeq(list, []byte{separator}) {
		item = bytes.TrimRight(item, "/\"'\\ \t\r\n")
		x.addType("type:", item[bytes.LastIndexAny(item, "/:#")+1:])
	}
}

// addType counts a type under a name made only of what is safe in a model file and on a terminal.
func (x *Extractor) addType(prefix string, name []byte) {
	var lower, buf [2 * maxTypeName]byte
	term := append(buf[:0], prefix...)
	for _, c := range lowerASCII(lower[:0], name) {
		if (c-'a' < 26 || c == ':' || c == '.' || c == '_') && len(term) < maxTypeName {
			term = append(term, c)
		}
	}
	if len(term) > len(prefix) {
		x.bag.AddOnce(Schema, x.vocab.Find(term))
	}
}
