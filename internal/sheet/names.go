package sheet

import (
	"bytes"

	"github.com/pageclass/pageclass/internal/scan"
	"github.com/pageclass/pageclass/internal/skim"
)

// names reads what class names, ids and styles say of an element. It remembers the values that it has met, as most repeat.
type names struct {
	// known is keyed by a hash alone. The key is random, so no page can aim for a collision.
	known [1 << knownBits]struct {
		hash    uint32
		context Context
	}
}

const (
	knownBits = 12
	maxNames  = 192 // bytes of a value that are read
)

var hashKey = scan.RandomKey()

func (n *names) read(t *skim.Tag, attrs skim.AttrSet) (context Context) {
	for attrs &= t.Attrs; attrs != 0; {
		attr := attrs.Pop()
		value := t.Raw(attr)
		switch value = value[:min(len(value), maxNames)]; {
		case attr == skim.Hidden:
			context |= Hidden
		case attr == skim.Style:
			context |= styleContext(value)
		case len(value) > 0:
			hash := hashKey.Hash(value)
			known := &n.known[hash>>(64-knownBits)]
			if known.hash != uint32(hash>>16) {
				known.hash, known.context = uint32(hash>>16), namesContext(value)
			}
			context |= known.context
		}
	}
	return context
}

func styleContext(style []byte) (context Context) {
	if _, rest, ok := bytes.Cut(style, []byte("display")); ok && bytes.HasPrefix(bytes.TrimLeft(rest, ": "), []byte("none")) {
		context = Hidden
	}
	if bytes.Contains(style, []byte("line-through")) {
		context |= Struck
	}
	return context
}

func hasDisabledName(t *skim.Tag) bool {
	for name := range bytes.FieldsSeq(t.Raw(skim.Class)) {
		if bytes.HasSuffix(name, []byte("disabled")) {
			return true
		}
	}
	return false
}

// namesContext reads a list of names.
func namesContext(list []byte) (context Context) {
	shownWhenWide := false
	for len(list) > 0 {
		var name []byte
		name, list, _ = bytes.Cut(list, []byte(" "))
		name = bytes.TrimSpace(name)
		switch string(name) {
		case "hidden", "hide", "d-none", "is-hidden", "u-hidden", "invisible", "display-none", "ng-hide":
			context |= Hidden
		case "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "show-for-sr":
			context |= ForReader
		case "line-through", "text-decoration-line-through":
			context |= Struck
		default:
			// Utility classes such as "md:flex" and "d-lg-block" are about layout alone.
			isUtility := bytes.IndexByte(name, ':') >= 0 || bytes.HasPrefix(name, []byte("d-"))
			shownWhenWide = shownWhenWide || isUtility && (bytes.HasSuffix(name, []byte("block")) || bytes.HasSuffix(name, []byte("flex")))
			if !isUtility {
				context |= nameContext(name)
			}
		}
	}
	if shownWhenWide {
		context &^= Hidden
	}
	return context
}

// nameContext reads one name, such as "productCard__old-price".
func nameContext(name []byte) Context {
	var room [maxNames]byte
	var all sense
	words := 0
	for i := 0; i < len(name); {
		start := i
		for i < len(name) && name[i]-'A' < 26 {
			i++
		}
		for i < len(name) && name[i]-'a' < 26 {
			i++
		}
		if i == start {
			i++
			continue
		}
		words++
		all |= senseOf(appendLower(room[:0], name[start:i]))
	}
	return all.context(words == 1)
}

func appendLower(dst, b []byte) []byte {
	for _, c := range b {
		if c-'A' < 26 {
			c |= 0x20
		}
		dst = append(dst, c)
	}
	return dst
}
