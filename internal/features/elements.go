package features

import (
	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
)

// StartTag implements skim.Handler.
func (x *Extractor) StartTag(t *skim.Tag) {
	name, layout := t.Element.Atom(), layouts[t.Element]
	x.sawTags = true
	if x.inBlock() {
		x.partText(layout)
	}
	x.afterSpan = false
	if top := x.outline.top(); layout == block && !top.holdsBlocks && name != atom.Title {
		x.outline.closeForBlock(x.words)
	}
	if x.outline.top().closedBy == t.Element && t.Element != 0 {
		x.outline.pop()
	}
	if t.Has(skim.Role) && t.Is(skim.Role, "main") {
		x.outline.enterContent()
	}

	var own context
	if name != atom.Div && name != atom.Span {
		own = x.readElement(t, name)
	}
	if t.Attrs&(naming|1<<skim.ItemType) != 0 {
		if hints := x.readAttributes(t, own); hints&(markButton|markFurniture|markComments) != 0 {
			own |= x.hintedContext(name, layout, hints)
		}
	}
	if layout == inline || layout == empty {
		return
	}
	if own != 0 && layout == span {
		x.endText()
	}
	x.outline.push(t.Element, own, x.words)
}

// partText ends the word, or the block, that a start tag ends.
func (x *Extractor) partText(layout layout) {
	switch layout {
	case inline:
	case span:
		if x.afterSpan && len(x.pending) > 0 { // two labels side by side, their space minified away
			x.Text([]byte{' '})
		}
	case block:
		x.endBlock()
	case box, empty:
		x.endText()
	}
}

// EndTag implements skim.Handler.
func (x *Extractor) EndTag(e skim.Element) {
	switch layouts[e] {
	case inline:
	case span:
		x.afterSpan = true
		if top := x.outline.top(); top.element == e {
			if top.own != 0 {
				x.endText()
			}
			x.outline.pop()
		}
	case block:
		if x.inBlock() {
			x.endBlock()
		}
		x.outline.close(e)
	case box, empty:
		x.endText()
		x.outline.close(e)
	}
}

// readElement counts an element and returns the context that it opens.
func (x *Extractor) readElement(t *skim.Tag, name atom.Atom) context {
	if m := elementMeasures[t.Element]; m != 0 {
		x.count(m)
	}
	switch name {
	case atom.A:
		return x.readLink(t)
	case atom.Button:
		return inButton
	case atom.Nav, atom.Aside:
		return inFurniture
	case atom.Header, atom.Footer:
		if !x.within(inArticle) {
			return inFurniture
		}
	case atom.Main:
		x.outline.enterContent()
		return inArticle
	case atom.Article:
		return inArticle
	case atom.H1:
		x.outline.enterContent()
		x.headlineAt = x.words
		if x.counts[anywhere][headlines] <= maxHeadlines {
			return inHeadline
		}
		return inHeading
	case atom.H2, atom.H3, atom.H4:
		return inHeading
	case atom.Title:
		return inTitle
	case atom.Svg:
		return inSVG
	case atom.Img:
		x.imageAt = x.words
		if x.within(inLink) {
			x.count(linkedImages)
		}
	case atom.Input:
		x.readInput(t)
	case atom.Meta:
		x.readMeta(t)
	case atom.Link:
		if t.Is(skim.Rel, "canonical") {
			x.readOwnAddress(t.Attr(skim.Href))
		}
	default:
	}
	return 0
}

// maxHeadlines is two because the first h1 is often the site's logo.
const maxHeadlines = 2

// hintedContext returns the context that an element's class names and the like give it.
func (x *Extractor) hintedContext(name atom.Atom, layout layout, hints terms.Marks) (own context) {
	if hints&markButton != 0 && (layout == span || name == atom.A) {
		own |= inButton
	}
	if layout != block || hints&(markFurniture|markComments) == 0 {
		return own
	}
	switch name {
	case atom.Main, atom.Article, atom.H1, atom.H2, atom.H3:
		return own
	default:
	}
	if hints&markFurniture != 0 && !x.within(inArticle) {
		own |= inFurniture
	}
	if hints&markComments != 0 {
		own |= inComments
	}
	return own
}

// within reports whether any of the contexts in c is open.
func (x *Extractor) within(c context) bool { return x.outline.top().context&c != 0 }
