package features

import (
	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/skim"
)

// context is what the open elements say about the text inside them.
type context uint16

const (
	inFurniture context = 1 << iota // what a site repeats around every page: menus, footers, sidebars
	inComments
	inArticle // a main or an article, where a header is the content's own
	inLink
	inOffsiteLink
	inButton
	inHeadline
	inHeading
	inTitle
	inSVG

	// shortLived contexts hold a few words, so a block that follows those words ends them.
	shortLived = inLink | inButton | inHeadline | inHeading | inTitle
)

// layout is how an element parts the text around it.
type layout uint8

const (
	box    layout = iota // parts words
	inline               // parts nothing, and is not tracked
	span                 // parts nothing, unless it follows another
	block                // parts paragraphs
	empty                // parts words, and is not tracked
)

var layouts = func() (layouts [256]layout) {
	for l, atoms := range map[layout][]atom.Atom{
		inline: {
			atom.Abbr, atom.B, atom.Bdi, atom.Bdo, atom.Big, atom.Cite, atom.Code, atom.Del, atom.Dfn, atom.Em,
			atom.Font, atom.I, atom.Ins, atom.Kbd, atom.Mark, atom.Nobr, atom.Noscript, atom.Q, atom.S, atom.Small,
			atom.Strike, atom.Strong, atom.Tt, atom.U, atom.Var, atom.Wbr,
		},
		span: {atom.Span},
		block: {
			atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Caption, atom.Center, atom.Dd,
			atom.Details, atom.Dialog, atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure,
			atom.Footer, atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Legend,
			atom.Li, atom.Main, atom.Nav, atom.Ol, atom.Option, atom.P, atom.Pre, atom.Section, atom.Select,
			atom.Summary, atom.Table, atom.Td, atom.Th, atom.Title, atom.Tr, atom.Ul,
		},
		empty: {
			0, atom.Body, atom.Br, atom.Head, atom.Hr, atom.Html, atom.Iframe, atom.Img, atom.Input, atom.Link,
			atom.Meta, atom.Sub, atom.Sup, atom.Tbody, atom.Textarea,
		},
	} {
		for _, a := range atoms {
			layouts[skim.ElementOf(a)] = l
		}
	}
	return layouts
}()

// siblings has the elements that cannot hold another of their kind, each at its own index.
var siblings = func() (siblings [256]skim.Element) {
	for _, a := range []atom.Atom{atom.A, atom.Button, atom.Dd, atom.Dt, atom.Li, atom.Option, atom.P, atom.Td} {
		siblings[skim.ElementOf(a)] = skim.ElementOf(a)
	}
	return siblings
}()

// outline tracks the open elements. It is no tree builder: it only has to keep
// a missing or extra end tag from giving the rest of the page a wrong context.
type outline struct {
	frames [maxDepth]frame // frames[0] is the page itself
	depth  int
	open   [256]uint16 // how many frames each element has
}

// maxDepth is where browsers stop nesting too. Deeper elements share their parent's context.
const maxDepth = 512

type frame struct {
	element     skim.Element
	closedBy    skim.Element // the start tag that ends it, if any
	holdsBlocks bool
	context     context // with what it inherits
	own         context
	openedAt    int // position in words
}

func (o *outline) reset() {
	o.depth = 0
	clear(o.open[:])
}

func (o *outline) top() *frame { return &o.frames[uint(o.depth)%maxDepth] }

func (o *outline) push(e skim.Element, own context, at int) {
	if o.depth+1 < maxDepth {
		parent := o.top().context
		o.depth++
		*o.top() = frame{e, siblings[e], layouts[e] == block && own&shortLived == 0, parent | own, own, at}
		o.open[e]++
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

// closeForBlock ends what a new block shows to have been left open. A link that
// has had no words yet wraps the block, as on a product card.
func (o *outline) closeForBlock(at int) {
	for o.depth > 0 {
		f := o.top()
		if f.holdsBlocks || f.openedAt == at && f.own&inSVG == 0 {
			return
		}
		o.pop()
	}
}

// enterContent is for the start of the main content: whatever is open around it was no menu after all.
func (o *outline) enterContent() {
	for i := o.depth; o.frames[i].context&(inFurniture|inComments) != 0; i-- {
		o.frames[i].context &^= inFurniture | inComments
	}
}
