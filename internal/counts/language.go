package counts

import (
	"github.com/pageclass/pageclass/internal/page"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
)

// language finds the language of a page's title and body.
type language struct {
	text.Evidence
	index *terms.Index
}

func (l *language) init(v terms.Vocabulary) { l.index = v.Index() }
func (l *language) reset()                  { l.Evidence = text.Evidence{} }

// noticeDiscount is how much less a word counts in a paragraph of the furniture.
// A cookie notice is in the visitor's language, and may be longer than the page.
const noticeDiscount = 0.75

func (l *language) read(p *page.Passage) {
	l.AddLetters(&p.Letters)
	for _, b := range p.Blocks {
		if b.Zone == page.FurnitureProse {
			for _, token := range p.Tokens[b.From:b.To] {
				l.AddTelltales(l.index.Languages[token.Sense()], -noticeDiscount)
			}
		}
	}
}

func (l *language) find(s *senses) text.Language {
	for _, sense := range s.met {
		l.AddTelltales(l.index.Languages[sense], float64(s.counts[sense][Text]+s.counts[sense][Title]))
	}
	return l.Language()
}
