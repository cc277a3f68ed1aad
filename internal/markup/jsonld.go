package markup

import "bytes"

// The bounds on what is kept of a page's JSON-LD.
const (
	maxItems      = 256 // at the top level
	maxDepth      = 24
	maxProperties = 512 // of an item
	maxText       = 1 << 10
	maxSize       = 1 << 20 // bytes in all
	entrySize     = 96      // what an item or a property counts for, beside its text
)

// ReadJSONLD appends the top-level items of a script, with their wanted properties. It reads what it can of JSON
// that is faulty or cut short. The items that a page already has count towards the bounds. It keeps none of script.
func ReadJSONLD(items []*Item, script []byte, run int) []*Item {
	r := reader{lexer: lexer{rest: script}, items: items, run: run, room: maxSize}
	for _, item := range items {
		r.room -= item.size
	}
	room := r.room
	for len(r.rest) > 0 && r.room > 0 && len(r.items) < maxItems {
		// What stands between objects, such as a CDATA wrapper or the brackets of a list, does not matter.
		if r.next().kind == openObject {
			r.keep(r.object(1))
		}
	}
	if len(r.items) > len(items) {
		r.items[len(items)].size = room - r.room
	}
	return r.items
}

type reader struct {
	lexer
	items []*Item
	run   int
	room  int // what is left of maxSize
}

func (r *reader) keep(item *Item) {
	if len(item.Properties) > 0 && len(r.items) < maxItems {
		r.items = append(r.items, item)
	}
}

// object reads the members that follow an opening brace.
func (r *reader) object(depth int) *Item {
	item := &Item{Run: r.run}
	r.room -= entrySize
	var key []byte
	for {
		switch t := r.next(); t.kind {
		case end, closing:
			return item
		case quoted, bare:
			key = t.text
		case colon:
			r.member(item, key, depth)
			key = nil
		default:
			r.skip(t)
		}
	}
}

// member reads the value that follows a key.
func (r *reader) member(item *Item, key []byte, depth int) {
	if bytes.IndexByte(key, '\\') >= 0 {
		key = []byte(decode(key))
	}
	var name string
	switch string(key) {
	case "@type", "type":
		name = "@type"
	case "@id", "id":
		name = "@id"
	case "@graph":
		name = "@graph"
	case "@value", "@list", "@set":
		name = "@value"
	default:
		if t := lookUp(key); t.isProperty {
			name = t.name
		}
	}
	r.value(item, name, r.nextValue(), depth)
}

// value gives an item the value, or each of the list of values, that starts with t. With no name it is skipped.
func (r *reader) value(item *Item, name string, t token, depth int) {
	switch {
	case name == "" || r.room <= 0 || depth >= maxDepth:
		r.skip(t)
	case t.kind == openArray:
		for t = r.next(); t.kind != closing && t.kind != end; t = r.next() {
			r.value(item, name, t, depth+1)
		}
	case t.kind == openObject:
		r.addItem(item, name, r.object(depth+1))
	case t.kind == quoted, t.kind == bare && isNumber(t.text):
		r.addText(item, name, t.text)
	default:
		r.skip(t)
	}
}

func (r *reader) addItem(item *Item, name string, value *Item) {
	switch {
	case name == "@graph":
		r.keep(value)
	case name == "@type" || name == "@id":
	case len(value.Properties) > 0 && value.Properties[0].Name == "@value":
		for _, p := range value.Properties {
			if p.Name == "@value" {
				p.Name = name
				r.add(item, p)
			}
		}
	default:
		r.add(item, Property{Name: name, Item: value})
	}
}

func (r *reader) addText(item *Item, name string, raw []byte) {
	switch name {
	case "@graph":
	case "@type":
		if bytes.IndexByte(raw, '\\') >= 0 {
			raw = []byte(decode(raw))
		}
		if t := Term(raw); item.Type == "" || roleOf(t) > roleOf(item.Type) {
			item.Type = t
		}
	case "@id":
		item.id = decode(raw)
		r.room -= len(item.id)
	default:
		if text := decode(raw); text != "" {
			r.add(item, Property{Name: name, Text: text})
		}
	}
}

func (r *reader) add(item *Item, p Property) {
	if len(item.Properties) < maxProperties {
		item.Properties = append(item.Properties, p)
		r.room -= entrySize + len(p.Text)
	}
}

func isNumber(word []byte) bool { return word[0] == '-' || '0' <= word[0] && word[0] <= '9' }
