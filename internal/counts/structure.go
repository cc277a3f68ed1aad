package counts

import (
	"bytes"

	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/page"
	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
)

// elementMeasures are the measures that count elements of one name.
var elementMeasures = func() (byElement [256]measure) {
	for a, m := range map[atom.Atom]measure{
		atom.A: links, atom.Img: images, atom.H1: headlines, atom.H2: subheadings, atom.H3: subheadings,
		atom.H4: subheadings, atom.Article: articles, atom.Button: buttons, atom.Form: forms, atom.Select: selects,
		atom.Textarea: textAreas, atom.Li: listItems, atom.Tr: tableRows, atom.Figure: figures,
		atom.Blockquote: quotations, atom.Pre: listings, atom.Time: times,
	} {
		byElement[skim.ElementOf(a)] = m
	}
	return byElement
}()

// countStructure counts elements by their names, their notes and their hints.
func countStructure(p *page.Passage, m *measures) {
	for i := range p.Elements {
		e := &p.Elements[i]
		inRegion, named := &m[e.Region], elementMeasures[e.Name]
		inRegion[named]++
		if e.Note == 0 && e.Hints&(terms.Cart|terms.Price) == 0 && e.Own&page.InOffsiteLink == 0 && named != images {
			continue
		}
		inRegion[e.Note]++
		if e.Hints&terms.Cart != 0 {
			inRegion[cartTags]++
		}
		if e.Hints&terms.Price != 0 {
			inRegion[priceTags]++
		}
		if e.Own&page.InOffsiteLink != 0 {
			inRegion[offsiteLinks]++
		}
		if named == images && e.Context&page.InLink != 0 {
			inRegion[linkedImages]++
		}
	}
}

func linkMeasure(link *skim.Tag, c page.Context) measure {
	if link.Has(skim.Rel) && c&page.InFurniture == 0 && bytes.Contains(link.Attr(skim.Rel), []byte("sponsored")) {
		return sponsoredLinks
	}
	return nothing
}

func fieldMeasure(input *skim.Tag) measure {
	var buf [len("password")]byte
	switch string(lowerASCII(buf[:0], input.Attr(skim.Type))) {
	case "submit", "button", "image":
		return inputButtons
	case "password":
		return passwordFields
	case "email":
		return emailFields
	case "number":
		return numberFields
	case "radio", "checkbox":
		return choiceFields
	}
	return nothing
}
