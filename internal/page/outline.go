package page

import "github.com/pageclass/pageclass/internal/skim"

// outline tracks the open elements. It is no tree builder: it only has to keep
// a missing or extra end tag from giving the rest of the page a wrong context.
type outline struct {
	depth  uint
	open   [256]uint16     // how many frames each element has
	frames [maxDepth]frame // frames[0] is the page itself
}

// maxDepth is where browsers stop nesting too. Deeper elements share their parent's context.
const maxDepth = 512

type frame struct {
	element  skim.Element
	ends     ending  // the reasons for which a start tag ends it
	context  Context // with what it inherits
	own      Context
	openedAt int // in all the text
}

func (o *outline) reset() {
	o.depth = 0
	clear(o.open[:])
}

func (o *outline) top() *frame { return &o.frames[o.depth%maxDepth] }

func (o *outline) push(name skim.Element, e *element, context, own Context, at int) {
	if o.depth+1 < maxDepth {
		o.depth++
		f := o.top()
		f.element, f.ends, f.context, f.own, f.openedAt = name, e.endedBy, context, own, at
		o.open[name]++
	}
}

func (o *outline) pop() {
	o.open[o.top().element]--
	o.depth--
}

// close ends the innermost open e, and all inside it.
func (o *outline) close(e skim.Element) {
	for open := o.open[e]; open > 0 && o.open[e] == open; {
		o.pop()
	}
}

// enterContent is for the start of the main content: whatever is open around it was no menu after all.
func (o *outline) enterContent() {
	for i := o.depth; o.frames[i].context&(InFurniture|InComments) != 0; i-- {
		o.frames[i].context &^= InFurniture | InComments
	}
}
