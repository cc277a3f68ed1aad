package sheet

import (
	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/skim"
)

// element is all that the collector knows of an element by its name.
type element struct {
	own, ignores Context // ignores are those that its class names cannot give it
	describedBy  skim.AttrSet
	closes       closing

	isVoid, isSpecial bool
	isLight           bool // it holds no blocks
	endsItsLike       bool // its start tag ends an open element of the same name
}

var (
	svg, title    = skim.ElementOf(atom.Svg), skim.ElementOf(atom.Title)
	article, main = skim.ElementOf(atom.Article), skim.ElementOf(atom.Main)
)

var elements = func() (all [256]element) {
	for e := range all {
		all[e].describedBy = 1<<skim.Class | 1<<skim.ID | 1<<skim.ItemProp | 1<<skim.Style | 1<<skim.Hidden
	}
	set := func(change func(*element), names ...atom.Atom) {
		for _, name := range names {
			change(&all[skim.ElementOf(name)])
		}
	}
	set(func(e *element) { e.closes, e.ignores = closesLine, Button },
		atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Br, atom.Caption, atom.Center, atom.Dd,
		atom.Details, atom.Dialog, atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure,
		atom.Footer, atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Hr, atom.Legend,
		atom.Li, atom.Main, atom.Nav, atom.Ol, atom.Option, atom.P, atom.Pre, atom.Section, atom.Select,
		atom.Summary, atom.Table, atom.Td, atom.Th, atom.Tr, atom.Ul, atom.Button)
	set(func(e *element) { e.closes = closesTitle }, atom.Title)
	set(func(e *element) { e.isVoid = true }, atom.Br, atom.Hr, atom.Img, atom.Input, atom.Link, atom.Meta, atom.Wbr, atom.Head)
	set(func(e *element) { e.describedBy = 0 },
		atom.Body, atom.Br, atom.Head, atom.Hr, atom.Html, atom.Img, atom.Link, atom.Main, atom.Meta, atom.Svg)
	set(func(e *element) { e.describedBy |= 1 << skim.Name }, atom.Button, atom.Input)
	set(func(e *element) { e.isSpecial = true }, atom.Footer, atom.H1, atom.Header, atom.Html, atom.Input, atom.Link, atom.Main, atom.Meta, atom.Title)
	set(func(e *element) { e.isLight = true }, atom.B, atom.Em, atom.Font, atom.I, atom.Small, atom.Span, atom.Strong, atom.U)
	set(func(e *element) { e.endsItsLike = true }, atom.A, atom.Li, atom.Option, atom.P, atom.Td)
	set(func(e *element) { e.ignores |= Furniture | Card }, atom.H1)
	for own, names := range map[Context][]atom.Atom{
		Struck: {atom.Del, atom.S, atom.Strike}, Raised: {atom.Sup}, Furniture: {atom.Aside, atom.Footer, atom.Header, atom.Nav},
		Link: {atom.A}, Button: {atom.Button}, Option: {atom.Option}, H1: {atom.H1}, Heading: {atom.H2, atom.H3, atom.H4, atom.H5, atom.H6},
		Bold: {atom.B, atom.Strong}, Cell: {atom.Dd, atom.Dt, atom.Td, atom.Th}, ListItem: {atom.Li}, Popup: {atom.Dialog},
	} {
		set(func(e *element) { e.own = own }, names...)
	}
	return all
}()
