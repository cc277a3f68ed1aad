package sheet

import (
	"bytes"
	"math/bits"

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
	senses *senses
	folded [scan.Block + 8]byte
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
				known.hash, known.context = uint32(hash>>16), n.namesContext(value)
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

// namesContext reads a list of names, which has [scan.Padding] to spare.
func (n *names) namesContext(list []byte) (context Context) {
	shownWhenWide := false
	for len(list) > 0 {
		end := scan.Find(list, ' ')
		name := list[:end]
		list = list[min(end+1, len(list)):]
		switch string(name) {
		case "":
		case "hidden", "hide", "d-none", "is-hidden", "u-hidden", "invisible", "display-none", "ng-hide":
			context |= Hidden
		case "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "show-for-sr":
			context |= ForReader
		case "line-through", "text-decoration-line-through":
			context |= Struck
		default:
			// Utility classes such as "md:flex" and "d-lg-block" are about layout alone.
			if len(name) > 2 && (name[2] == ':' || string(name[:2]) == "d-") {
				shownWhenWide = shownWhenWide || bytes.HasSuffix(name, []byte("block")) || bytes.HasSuffix(name, []byte("flex"))
			} else {
				context |= n.nameContext(name)
			}
		}
	}
	if shownWhenWide {
		context &^= Hidden
	}
	return context
}

// nameContext reads the start of one name, such as "productCard__old-price".
func (n *names) nameContext(name []byte) Context {
	lower, upper, _ := scan.Identifier((*[scan.Block]byte)(n.folded[:]), (*[scan.Block]byte)(name[:scan.Block]))
	letters := (lower | upper) & (1<<min(len(name), scan.Block-1) - 1)
	humps := upper & (lower << 1) & letters
	starts, ends := letters&^(letters<<1)|humps, letters<<1&^letters|humps
	alone := bits.OnesCount64(starts) == 1
	var all sense
	for ; starts != 0; starts, ends = starts&(starts-1), ends&(ends-1) {
		all |= n.senses.of(n.folded[bits.TrailingZeros64(starts):bits.TrailingZeros64(ends)])
	}
	return all.context(alone)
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
