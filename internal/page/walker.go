// Package page walks the events of a page. It knows the outline, the zones and the place
// of each run of text, and tells a [Listener] of them in memory that does not grow with the page.
package page

import (
	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/scan"
	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
)

// Listener is told what a page holds. What it is given is valid only during the call.
type Listener interface {
	// Title receives the text of each title that is not an image's.
	Title([]byte)
	// Tag receives each link in the content, each input and meta, and each tag with an item type.
	// Its note comes back with the element's place in a later passage.
	Tag(t *skim.Tag, c Context) Note
	LinkedData([]byte)
	// Passage receives the text and the elements of the body, a few kilobytes at a time.
	Passage(*Passage)
}

// typing are the attributes in which microdata and RDFa give a type.
const typing skim.AttrSet = 1<<skim.ItemType | 1<<skim.TypeOf

// Note is a listener's own mark on an element.
type Note uint8

// Walker is the skim.Handler that walks a page. It serves one page at a time.
type Walker struct {
	listener Listener
	reader   *terms.Reader
	outline  outline
	names    names
	site     site
	passage  Passage

	// The text of the next passage, each run followed by a space. The last run may still be open.
	text  []byte
	carry []byte

	walk
}

// walk is the state that starts from zero on each page.
type walk struct {
	sawTags   bool
	headlines int

	runStart  int      // in text, of the open run
	next      runFlags // of the open run, or else the next
	isDue     bool     // the passage is large enough
	afterSpan bool     // the last event ended a span

	textBefore int // bytes of text in earlier passages
	// The place in all the text up to which letters were sought, and one past the last run in which there was one.
	soughtTo, letteredTo int

	block openBlock
}

// NewWalker returns a Walker that looks words up with r, which the listener may use too, outside of Passage.
func NewWalker(r *terms.Reader, l Listener) *Walker {
	w := &Walker{listener: l, reader: r}
	w.names.reader, w.names.key = terms.NewIdentifierReader(r), scan.RandomKey()
	return w
}

// Begin starts a page, and forgets any that was left unfinished. url may be empty.
func (w *Walker) Begin(url string) {
	w.outline.reset()
	w.names.reset()
	w.text, w.passage.Runs, w.passage.Elements = w.text[:0], w.passage.Runs[:0], w.passage.Elements[:0]
	w.walk = walk{}
	w.passage.begin()
	w.site.begin(url)
}

// Address returns the page's URL, from the caller or else from the page, and whether it has one.
func (w *Walker) Address() (text.URL, bool) { return w.site.url() }

// End ends the page, and reports whether it had any tag. More events may follow, as more of the same page.
func (w *Walker) End() (sawTags bool) {
	w.endRun()
	w.next |= startsBlock
	w.flush()
	return w.sawTags
}

// Names has each word of the class names and the like in the content, at least once.
func (w *Walker) Names() *terms.Tally { return w.names.reader.Tally() }

// StartTag implements skim.Handler.
func (w *Walker) StartTag(t *skim.Tag, afterSpace bool) {
	e := &elements[t.Element]
	if w.inRun() {
		w.partText(e.layout, afterSpace || w.afterSpan && e.layout == span)
	}
	w.sawTags, w.afterSpan, w.next = true, false, w.next|e.flags&startsBlock
	top := w.outline.top()
	if top.ends&e.ends != 0 || t.Has(skim.Role) || w.isDue {
		top = w.prepareFor(t, e)
	}
	w.next |= e.flags // only now, or a passage that has just ended would take the element for its own

	around, own, note, hints := top.context, e.own, Note(0), terms.Marks(0)
	if e.isSpecial || t.Attrs&typing != 0 {
		own, note = w.readSpecial(t, own)
	}
	if furniture := (top.context | own) & InFurniture; t.Attrs&e.namedBy[furniture] != 0 {
		if hints = w.names.read(t, t.Attrs&e.namedBy[furniture], furniture == 0); hints&e.heeds != 0 {
			own |= w.hintedContext(hints & e.heeds)
		}
	}
	if e.layout == span && own != 0 {
		w.endRun()
	}
	if p := &w.passage; !e.isPlain || hints != 0 {
		// Field by field: a whole value would be put together in memory and read back, which stalls.
		p.Elements = append(p.Elements, Element{})
		found := &p.Elements[len(p.Elements)-1]
		found.Name, found.Note, found.Region, found.Run = t.Element, note, regionOf(around, false), uint16(len(p.Runs))
		found.Context, found.Own, found.Hints = around, own, hints
		w.isDue = w.isDue || len(p.Elements) > passageElements
	}
	if e.layout > empty {
		w.outline.push(t.Element, e, top.context|own, own, w.textBefore+len(w.text))
	}
}

// prepareFor does what few start tags need, and returns the element that the tag then lies in.
func (w *Walker) prepareFor(t *skim.Tag, e *element) *frame {
	if w.isDue && (w.next&startsBlock != 0 || len(w.passage.Elements) > maxElements) {
		w.flush()
	}
	w.closeBefore(e)
	if t.Has(skim.Role) && t.Is(skim.Role, "main") {
		w.outline.enterContent()
	}
	return w.outline.top()
}

// EndTag implements skim.Handler.
func (w *Walker) EndTag(name skim.Element, afterSpace bool) {
	e := &elements[name]
	if w.inRun() {
		w.partText(e.layout, afterSpace)
		if top := w.outline.top(); e.layout == span && top.element == name && top.own != 0 {
			w.endRun()
		}
		w.afterSpan = e.layout == span || w.afterSpan && !afterSpace
	}
	w.next |= e.flags & startsBlock
	if w.outline.top().element == name && name != 0 {
		w.outline.pop()
	} else if w.outline.open[name] > 0 && e.layout != span {
		w.outline.close(name)
	}
}

// LinkedData implements skim.Handler.
func (w *Walker) LinkedData(b []byte) { w.listener.LinkedData(b) }

// closeBefore ends what a start tag shows to have been left open. A link that
// has had no words yet wraps a block that starts, as on a product card.
func (w *Walker) closeBefore(e *element) {
	o := &w.outline
	for e.ends&endsAtBlock != 0 && o.top().ends&endsAtBlock != 0 {
		if top := o.top(); top.own&inSVG == 0 && !w.hasLetterSince(top.openedAt) {
			break
		}
		o.pop()
	}
	if o.top().ends&e.ends&^endsAtBlock != 0 {
		o.pop()
	}
}

// readSpecial reads an element whose context depends on more than its name, or that the listener wants.
func (w *Walker) readSpecial(t *skim.Tag, own Context) (Context, Note) {
	around, isWanted := w.outline.top().context, t.Attrs&typing != 0
	switch t.Element.Atom() {
	case atom.A:
		if around&InFurniture == 0 {
			isWanted = true
			if w.site.isLeftBy(t) {
				own |= InOffsiteLink
			}
		}
	case atom.Header, atom.Footer:
		if around&inArticle == 0 {
			own = InFurniture
		}
	case atom.Main:
		w.outline.enterContent()
	case atom.H1:
		w.outline.enterContent()
		if w.headlines++; w.headlines > maxHeadlines {
			own = InHeading
		}
	case atom.Input:
		isWanted = true
	case atom.Meta, atom.Link:
		isWanted = true
		w.site.readOwnAddress(t)
	default:
	}
	if !isWanted {
		return own, 0
	}
	return own, w.listener.Tag(t, around|own)
}

// maxHeadlines is two because the first h1 is often the site's logo.
const maxHeadlines = 2

// hintedContext returns the context that an element's class names and the like give it.
func (w *Walker) hintedContext(hints terms.Marks) (own Context) {
	if hints&terms.Button != 0 {
		own |= InButton
	}
	if hints&terms.Furniture != 0 && w.outline.top().context&inArticle == 0 {
		own |= InFurniture
	}
	if hints&terms.Comments != 0 {
		own |= InComments
	}
	return own
}
