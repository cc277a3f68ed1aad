package sheet

import (
	"bytes"

	"github.com/pageclass/pageclass/internal/markup"
	"github.com/pageclass/pageclass/internal/skim"
)

const (
	scoping skim.AttrSet = 1<<skim.ItemScope | 1<<skim.ItemType | 1<<skim.TypeOf
	marking              = scoping | 1<<skim.ItemProp | 1<<skim.Property

	maxMicrodata  = 4 << 10 // items and properties
	maxLinkedData = 1 << 20 // bytes of all scripts
)

// items builds a page's items from its microdata and RDFa, and keeps them with those of its JSON-LD.
type items struct {
	top     []*markup.Item
	loose   *markup.Item // takes the properties that lie in no scope
	pending []marked     // one for each open element that is marked

	microdata, linkedData int // how much has been read
}

// marked is an open element that is a scope, or whose text is a property.
type marked struct {
	scope    *markup.Item // of what it holds
	property string       // if its text is wanted
	from     int          // in the text
}

func (x *items) reset() {
	clear(x.top)
	*x = items{top: x.top[:0], pending: x.pending[:0]}
}

func (x *items) readLinkedData(script []byte, run int) {
	if x.linkedData < maxLinkedData {
		x.linkedData += len(script)
		x.top = markup.ReadJSONLD(x.top, script, run)
	}
}

func (x *items) scope() *markup.Item {
	if len(x.pending) == 0 {
		return nil
	}
	return x.pending[len(x.pending)-1].scope
}

// open reads a marked tag, and reports whether close must be called at the element's end.
func (x *items) open(t *skim.Tag, isVoid bool, w *writer) bool {
	if x.microdata >= maxMicrodata {
		return false
	}
	scope, name := x.scope(), t.Raw(skim.ItemProp)
	if name == nil && scope != nil {
		name = t.Raw(skim.Property)
	}
	m := marked{scope: scope, property: markup.Term(name), from: len(w.text)}
	if !markup.IsWanted(m.property) {
		m.property = ""
	}
	switch {
	case t.Attrs&scoping != 0 && !isVoid:
		m.scope, m.property = x.openScope(t, m.property, len(w.runs)), ""
	case m.property == "":
		return false
	default:
		if value := tidy(valueOf(t, m.property)); value != "" || isVoid {
			x.add(markup.Property{Name: m.property, Text: value}, len(w.runs))
			return false
		}
	}
	x.pending = append(x.pending, m)
	return true
}

func (x *items) openScope(t *skim.Tag, property string, run int) *markup.Item {
	typing := skim.ItemType
	if !t.Has(typing) {
		typing = skim.TypeOf
	}
	item := &markup.Item{Type: markup.Term(t.Attr(typing)), Source: markup.Microdata, Run: run}
	if property != "" && x.scope() != nil {
		x.add(markup.Property{Name: property, Item: item}, run)
	} else {
		x.top, x.microdata = append(x.top, item), x.microdata+1
	}
	return item
}

// valueOf returns a property's value if an attribute holds it. Authors mark links as names too, and then mean their text.
func valueOf(t *skim.Tag, property string) []byte {
	switch {
	case t.Has(skim.Content):
		return t.Attr(skim.Content)
	case t.Has(skim.Href) && (property == "url" || property == "availability"):
		return t.Attr(skim.Href)
	case t.Has(skim.Value):
		return t.Attr(skim.Value)
	}
	return t.Attr(skim.Alt)
}

func (x *items) close(w *writer) {
	m := x.pending[len(x.pending)-1]
	if x.pending = x.pending[:len(x.pending)-1]; m.property != "" {
		text := bytes.TrimSpace(w.text[m.from:min(len(w.text), m.from+MaxValue)])
		x.add(markup.Property{Name: m.property, Text: tidy(text), Shown: true}, len(w.runs))
	}
}

func (x *items) add(p markup.Property, run int) {
	if x.microdata++; p.Text == "" && p.Item == nil {
		return
	}
	scope := x.scope()
	if scope == nil {
		if x.loose == nil {
			x.loose = &markup.Item{Source: markup.Microdata, Run: run}
			x.top = append(x.top, x.loose)
		}
		scope = x.loose
	}
	scope.Properties = append(scope.Properties, p)
}
