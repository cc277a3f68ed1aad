package page

import (
	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
)

// Context is what the open elements say about what is inside them.
type Context uint16

// The contexts.
const (
	InFurniture Context = 1 << iota // what a site repeats around every page: menus, footers, sidebars
	InComments
	inArticle // a main or an article, where a header is the content's own
	InLink
	InOffsiteLink
	InButton
	InHeadline // one of the first h1 elements
	InHeading  // a later h1, or an h2 to h4
	inTitle
	inSVG

	// shortLived contexts hold a few words, so a block that follows those words ends them.
	shortLived = InLink | InButton | InHeadline | InHeading | inTitle
)

// layout is how an element parts the text around it. Those after empty are tracked in the outline.
type layout uint8

const (
	inline layout = iota // parts nothing
	empty                // parts words
	span                 // parts nothing, unless it follows another
	box                  // parts words
	block                // parts paragraphs
)

// ending is a set of reasons for which a start tag ends the innermost open element: endsAtBlock,
// and a bit for each element that cannot hold another of its kind.
type ending uint16

const endsAtBlock ending = 1

// element is all that the walker knows of an element by its name.
type element struct {
	layout    layout
	flags     runFlags // for the next run
	isSpecial bool
	isPlain   bool // it says nothing by its name alone
	own       Context
	ends      ending      // the reasons that its start tag gives
	endedBy   ending      // those that end it
	heeds     terms.Marks // the hints that give it a context
	// The attributes in which authors say what it is for, as read in the content and in the furniture.
	// Reading the rest takes a tenth of the time of a page and makes no result better.
	namedBy [2]skim.AttrSet
}

var elements = func() (all [256]element) {
	const naming skim.AttrSet = 1<<skim.Class | 1<<skim.ID | 1<<skim.Name | 1<<skim.Action | 1<<skim.ItemProp | 1<<skim.Role
	for e := range all {
		all[e] = element{layout: box, namedBy: [2]skim.AttrSet{naming}}
	}
	set := func(change func(*element), names ...atom.Atom) {
		for _, name := range names {
			change(&all[skim.ElementOf(name)])
		}
	}

	set(func(e *element) { *e = element{layout: inline} },
		atom.Abbr, atom.B, atom.Bdi, atom.Bdo, atom.Big, atom.Cite, atom.Code, atom.Del, atom.Dfn, atom.Em,
		atom.Font, atom.I, atom.Ins, atom.Kbd, atom.Mark, atom.Nobr, atom.Noscript, atom.Q, atom.S, atom.Small,
		atom.Strike, atom.Strong, atom.Tt, atom.U, atom.Var, atom.Wbr)
	set(func(e *element) { *e = element{layout: empty} },
		0, atom.Body, atom.Br, atom.Head, atom.Hr, atom.Html, atom.Iframe, atom.Img, atom.Input, atom.Link,
		atom.Meta, atom.Sub, atom.Sup, atom.Tbody, atom.Textarea)
	set(func(e *element) { e.layout = span }, atom.Span)
	set(func(e *element) {
		e.layout, e.flags, e.ends, e.heeds = block, startsBlock, endsAtBlock, terms.Furniture|terms.Comments
	},
		atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Caption, atom.Center, atom.Dd,
		atom.Details, atom.Dialog, atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure,
		atom.Footer, atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Legend,
		atom.Li, atom.Main, atom.Nav, atom.Ol, atom.Option, atom.P, atom.Pre, atom.Section, atom.Select,
		atom.Summary, atom.Table, atom.Td, atom.Th, atom.Title, atom.Tr, atom.Ul)

	set(func(e *element) { e.ends = 0 }, atom.Title) // which may be that of an image in a link
	for i, name := range []atom.Atom{atom.A, atom.Button, atom.Dd, atom.Dt, atom.Li, atom.Option, atom.P, atom.Td} {
		all[skim.ElementOf(name)].ends |= endsAtBlock << (1 + i)
	}
	set(func(e *element) { e.flags |= afterHeadline }, atom.H1)
	set(func(e *element) { e.flags |= afterImage }, atom.Img)
	set(func(e *element) { e.isSpecial = true }, atom.A, atom.Footer, atom.H1, atom.Header, atom.Input, atom.Link, atom.Main, atom.Meta)
	set(func(e *element) { e.isPlain = true }, 0, atom.B, atom.Br, atom.Div, atom.I, atom.Link, atom.Meta, atom.Option, atom.P, atom.Span,
		atom.Strong, atom.Svg, atom.Td, atom.Ul)

	for own, names := range map[Context][]atom.Atom{
		InLink: {atom.A}, InButton: {atom.Button}, InFurniture: {atom.Nav, atom.Aside}, inArticle: {atom.Main, atom.Article},
		InHeadline: {atom.H1}, InHeading: {atom.H2, atom.H3, atom.H4}, inTitle: {atom.Title}, inSVG: {atom.Svg},
	} {
		set(func(e *element) { e.own = own }, names...)
	}
	set(func(e *element) { e.heeds = terms.Button }, atom.A, atom.Span)
	set(func(e *element) { e.heeds = 0 }, atom.Main, atom.Article, atom.H1, atom.H2, atom.H3)
	set(func(e *element) { e.namedBy = [2]skim.AttrSet{naming, naming} }, atom.A, atom.Button, atom.Form, atom.Img, atom.Input)
	set(func(e *element) { e.namedBy[0] = naming }, atom.Body)
	set(func(e *element) { e.namedBy[0] = 1 << skim.ItemProp }, atom.Meta)
	for i := range all {
		if e := &all[i]; e.layout == block && e.own&shortLived == 0 {
			e.endedBy = e.ends &^ endsAtBlock
		} else {
			e.endedBy = e.ends | endsAtBlock
		}
	}
	return all
}()
