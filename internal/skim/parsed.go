package skim

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Parsed gives the events of a page that x/net/html has already read.
type Parsed struct {
	out  filter
	tag  Tag
	text []byte
	// inside is how the next token reads if it is text: as the content of the last start tag.
	inside               content
	linkedData, fallback bool
}

// Reset starts a page whose events go to h.
func (p *Parsed) Reset(h Handler) {
	p.out.reset(h)
	p.inside, p.linkedData, p.fallback = markup, false, false
}

// Token takes the next token of the page.
func (p *Parsed) Token(t *html.Token) {
	switch t.Type {
	case html.StartTagToken, html.SelfClosingTagToken:
		p.startTag(t.DataAtom, t.Attr)
	case html.EndTagToken:
		p.endTag(t.DataAtom)
	case html.TextToken:
		p.textRun(t.Data)
	default:
	}
}

// Tree takes root and all that is under it. It follows the nodes' links, so depth costs no stack.
func (p *Parsed) Tree(root *html.Node) {
	for n := root; n != nil; n = n.NextSibling {
		for p.enter(n); n.FirstChild != nil; p.enter(n) {
			n = n.FirstChild
		}
		for p.leave(n); n != root && n.NextSibling == nil; p.leave(n) {
			n = n.Parent
		}
		if n == root {
			return
		}
	}
}

func (p *Parsed) enter(n *html.Node) {
	switch n.Type {
	case html.ElementNode:
		p.startTag(n.DataAtom, n.Attr)
	case html.TextNode:
		p.textRun(n.Data)
	default:
	}
}

func (p *Parsed) leave(n *html.Node) {
	if n.Type == html.ElementNode {
		p.endTag(n.DataAtom)
	}
}

func (p *Parsed) startTag(name atom.Atom, attrs []html.Attribute) {
	t := &p.tag
	t.reset(ElementOf(name))
	for i := range attrs {
		if attr := &attrs[i]; attr.Namespace == "" {
			keep(t, attrNamed(attr.Key), attr.Val[:min(len(attr.Val), maxValue)])
		}
	}
	p.inside, p.linkedData, p.fallback = contents[t.Element], t.opensLinkedData(), holdsFallback(t.Element)
	p.out.startTag(t)
}

func (p *Parsed) endTag(name atom.Atom) {
	p.inside, p.linkedData, p.fallback = markup, false, false
	p.out.endTag(ElementOf(name))
}

func (p *Parsed) textRun(s string) {
	switch {
	case p.linkedData:
		p.text = append(p.text[:0], s[:min(len(s), maxLinkedData)]...)
		p.out.linkedData(p.text)
	case p.fallback:
		p.text = append(p.text[:0], s[:min(len(s), maxFallback)]...)
		p.out.keepFallback(p.text)
	case p.inside != code && p.inside != unshown:
		for len(s) > 0 {
			n := min(len(s), windowSize)
			p.text, s = append(p.text[:0], s[:n]...), s[n:]
			p.out.text(p.text)
		}
	}
}
