package counts

import (
	"github.com/pageclass/pageclass/internal/page"
	"github.com/pageclass/pageclass/internal/skim"
)

// headings counts the words with which a page says what it is: its title, description and headings.
type headings struct{ sawTitle, sawDescription bool }

// readTitle reports whether it read the title, which it does until one has a token.
func (h *headings) readTitle(title []byte, w *words, m *measures) bool {
	if h.sawTitle {
		return false
	}
	tokens := w.reader.Split(title)
	h.sawTitle, *m.whole(titleWords) = len(tokens) > 0, len(tokens)
	w.addWithPairs(Title, tokens)
	return true
}

func (h *headings) readMeta(key []byte, t *skim.Tag, w *words) {
	if !h.sawDescription && (string(key) == "description" || string(key) == "og:description") {
		tokens := w.reader.Split(t.Attr(skim.Content))
		h.sawDescription = len(tokens) > 0
		w.add(Description, tokens)
	}
}

func (*headings) read(p *page.Passage, w *words, m *measures) {
	for i := range p.Runs {
		switch run := &p.Runs[i]; {
		case run.Context&(page.InHeadline|page.InHeading) == 0 || run.From == run.To:
		case run.Context&page.InHeadline != 0:
			w.addWithPairs(Title, p.Tokens[run.From:run.To])
		case run.Context&page.InFurniture != 0:
		case run.Context&page.InLink != 0:
			m[p.Region(i, p.Place(run.To))][linkedHeadings]++
		default:
			w.add(Heading, p.Tokens[run.From:run.To])
		}
	}
}
