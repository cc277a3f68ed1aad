package counts

import (
	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/page"
	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
)

// groups is the page.Listener that tells each group of features what it needs to hear.
type groups struct {
	words    words
	measures measures

	language language
	textual  textual
	prices   prices
	address  address
	headings headings
	buying   buying
	types    types
	cues     cues
}

func (g *groups) init(v terms.Vocabulary, r *terms.Reader) {
	g.words.init(v, r)
	g.types.init(v)
	g.cues.init(v)
	g.language.init(v)
}

func (g *groups) reset() {
	g.words.reset()
	g.types.found.Reset()
	g.language.reset()
	g.measures, g.textual, g.headings = measures{}, textual{}, headings{}
	g.prices.reset()
}

// Title implements page.Listener.
func (g *groups) Title(title []byte) {
	if g.headings.readTitle(title, &g.words, &g.measures) {
		g.language.AddLetters(&g.words.reader.Letters)
	}
}

// Tag implements page.Listener. Its note is a measure to count where the element stands.
func (g *groups) Tag(t *skim.Tag, c page.Context) page.Note {
	g.types.readTag(t)
	var m measure
	switch t.Element.Atom() {
	case atom.A:
		m = linkMeasure(t, c)
	case atom.Input:
		if m = fieldMeasure(t); m == inputButtons {
			m = g.buying.readInput(t, c, &g.words)
		}
	case atom.Meta:
		var buf [maxTypeName]byte
		key := lowerASCII(buf[:0], t.Attr(t.MetaKey()))
		g.headings.readMeta(key, t, &g.words)
		g.types.readMeta(key, t)
	default:
	}
	return page.Note(m)
}

// LinkedData implements page.Listener.
func (g *groups) LinkedData(b []byte) { g.types.readLinkedData(b) }

// Passage implements page.Listener.
func (g *groups) Passage(p *page.Passage) {
	g.words.readBody(p, &g.measures)
	g.language.read(p)
	g.textual.read(p, &g.measures)
	g.headings.read(p, &g.words, &g.measures)
	g.prices.read(p, &g.measures)
	g.buying.read(p, &g.prices, &g.words, &g.measures)
	countStructure(p, &g.measures)
}

// finish fills counts, and returns the language of the page, which it finds unless it is given.
func (g *groups) finish(counts linear.Counts, names *terms.Tally, language text.Language) text.Language {
	for zone := range counts {
		counts[zone] = counts[zone][:0]
	}
	g.words.take(counts)
	counts[Attribute] = once(names.Take(counts[Attribute]))
	counts[Schema] = once(g.types.found.Take(counts[Schema]))
	if language == text.Undetermined {
		language = g.language.find(&g.words.senses)
	}
	g.cues.count(counts, &g.words.senses, language, &g.measures)
	g.measures.appendLadders(counts)
	return language
}

func once(counts []terms.Count) []terms.Count {
	for i := range counts {
		counts[i].N = 1
	}
	return counts
}
