package sheet

import (
	"bytes"
	"math"

	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/markup"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/skim"
)

// Collector is the skim.Handler that fills a sheet. It serves one page at a time, and the zero value is ready.
type Collector struct {
	sheet  Sheet
	writer writer
	names  names
	items  items

	depth  int
	open   [256]uint16 // how many frames each element has
	frames [maxDepth]frame
	title  []byte
	button int // the control that is open
}

const (
	maxDepth    = 512 // where browsers stop nesting too
	maxControls = 512
)

// frame is an open element.
type frame struct {
	element skim.Element
	closes  closing
	// The contexts of the element itself, of its parent, of the innermost three, and of all.
	own, parent, near, context Context
}

// closing is what remains to be done at the end of an element.
type closing uint8

const (
	closesLine closing = 1 << iota
	closesButton
	closesMarkup
	closesTitle
)

// Read returns the sheet of a page, for training.
func Read(html []byte, p result.Page) *Sheet {
	c := new(Collector)
	c.Begin(p)
	_, _ = new(skim.Skimmer).Read(bytes.NewReader(html), p.ContentType, math.MaxInt64, c) // neither memory nor that limit can fail
	return c.End().Clone()
}

// Begin starts a page, and forgets any that was left unfinished.
func (c *Collector) Begin(p result.Page) {
	s := &c.sheet
	*s = Sheet{URL: p.URL, Lang: p.Lang, Metas: s.Metas[:0], Controls: s.Controls[:0], Headlines: s.Headlines[:0]}
	c.names.senses = allSenses()
	c.writer.reset()
	c.items.reset()
	c.depth, c.title = 0, c.title[:0]
	clear(c.open[:])
}

// Head ends a page whose facts are not wanted. The sheet has only its title, addresses, language and metas.
func (c *Collector) Head() *Sheet {
	for c.depth > 0 {
		c.pop()
	}
	c.sheet.finishHead(c.title)
	return &c.sheet
}

// End ends the page. The sheet is valid until the next.
func (c *Collector) End() *Sheet {
	s := c.Head()
	c.writer.endLine()
	s.Text, s.Lines, s.Runs = string(c.writer.text), c.writer.lines, c.writer.runs
	for i := range s.Lines {
		if s.Lines[i].Any&H1 != 0 {
			s.Headlines = append(s.Headlines, i)
		}
	}
	s.Statements = markup.Interpret(c.items.top)
	return s
}

func (c *Collector) top() *frame { return &c.frames[uint(c.depth)%maxDepth] }

// StartTag implements skim.Handler.
func (c *Collector) StartTag(t *skim.Tag, afterSpace bool) {
	e := &elements[t.Element]
	c.writer.part(afterSpace, e.closes)
	if c.top().element == svg {
		if e.closes&closesLine == 0 && !e.isLight && t.Element != svg {
			return
		}
		c.pop() // an image holds no such element, so it was self-closing or left open
	}
	if e.endsItsLike && c.top().element == t.Element {
		c.pop()
	}
	own, closes := e.own, e.closes
	if t.Attrs&e.describedBy != 0 {
		own |= c.names.read(t, e.describedBy) &^ e.ignores
	}
	if e.isSpecial {
		own, closes = c.readSpecial(t, own, closes)
	}
	if t.Attrs&marking != 0 && c.items.open(t, e.isVoid || c.depth+1 == maxDepth, &c.writer) {
		closes |= closesMarkup
	}
	if !e.isVoid && c.depth+1 < maxDepth {
		c.push(t, own, closes)
	}
}

func (c *Collector) push(t *skim.Tag, own Context, closes closing) {
	around := c.top()
	c.depth++
	c.open[t.Element]++
	f := c.top()
	f.element, f.closes, f.own, f.parent = t.Element, closes, own, around.own
	f.near, f.context = own|around.own|around.parent, own|around.context
	if own&^around.context&Button != 0 && c.addControl(t, f.context, "") {
		f.closes, c.button = f.closes|closesButton, len(c.sheet.Controls)-1
	}
}

// readSpecial reads an element that says more than its name does.
func (c *Collector) readSpecial(t *skim.Tag, own Context, closes closing) (Context, closing) {
	switch t.Element.Atom() {
	case atom.H1, atom.Main:
		c.enterContent()
	case atom.Header, atom.Footer:
		if c.open[article] > 0 || c.open[main] > 0 {
			own &^= Furniture
		}
	case atom.Title:
		if len(c.title) > 0 {
			closes &^= closesTitle
		}
	case atom.Input:
		if t.Is(skim.Type, "submit") || t.Is(skim.Type, "button") {
			c.addControl(t, c.top().context|own, tidy(t.Attr(skim.Value)))
		} else if t.Is(skim.Type, "image") {
			c.addControl(t, c.top().context|own, tidy(t.Attr(skim.Alt)))
		}
	default:
		c.sheet.readHead(t)
	}
	return own, closes
}

// enterContent is for the start of the main content: the names of the elements around it are about the whole page.
func (c *Collector) enterContent() {
	const kept = Hidden | ForReader | Link | H1 | Product
	for i := c.depth; c.frames[i].context&^kept != 0; i-- {
		f := &c.frames[i]
		f.context, f.own, f.parent = f.context&kept, f.own&kept, f.parent&kept
	}
}

func (c *Collector) addControl(t *skim.Tag, context Context, label string) bool {
	s := &c.sheet
	// Menus have many buttons, and only a mistaken name puts the one that matters there.
	if len(s.Controls) == maxControls || context&(Furniture|Buy) == Furniture && len(s.Controls) > maxControls/8 {
		return false
	}
	run := int32(len(c.writer.runs))
	s.Controls = append(s.Controls, Control{run, run, label, context | Button, t.Has(skim.Disabled) || hasDisabledName(t)})
	return true
}

// EndTag implements skim.Handler.
func (c *Collector) EndTag(name skim.Element, afterSpace bool) {
	c.writer.part(afterSpace, elements[name].closes)
	// A stray end tag of an element within a line must not close the blocks around it.
	if c.open[name] == 0 || c.top().element != name && elements[name].isLight && c.top().closes&closesLine != 0 || name == 0 && c.top().element == svg {
		return
	}
	for open := c.open[name]; c.open[name] == open; {
		c.pop()
	}
}

func (c *Collector) pop() {
	f := c.top()
	c.open[f.element]--
	c.depth--
	if f.closes&closesButton != 0 {
		c.sheet.Controls[c.button].EndRun = int32(len(c.writer.runs))
	}
	if f.closes&closesMarkup != 0 {
		c.items.close(&c.writer)
	}
}

// Text implements skim.Handler.
func (c *Collector) Text(b []byte) {
	const menuEntry = Furniture | Link | ListItem
	switch f := c.top(); {
	case f.closes&closesTitle != 0:
		c.title = append(c.title, b[:min(len(b), maxRawTitle-len(c.title))]...)
	case f.element != svg && f.element != title && f.context&(menuEntry|Breadcrumb) != menuEntry:
		c.writer.write(b, f.context, f.near)
	}
}

// LinkedData implements skim.Handler.
func (c *Collector) LinkedData(script []byte) { c.items.readLinkedData(script, len(c.writer.runs)) }
