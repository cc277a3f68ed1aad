package counts

import (
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/page"
	"github.com/pageclass/pageclass/internal/terms"
)

// words counts the terms in each zone of text.
type words struct {
	reader *terms.Reader
	// That of Text has only what is neither prose nor a fragment until the page ends.
	tallies [wordZones]terms.Tally
	senses  senses
	joined  []terms.Token
}

func (w *words) init(v terms.Vocabulary, r *terms.Reader) {
	w.reader = r
	w.senses.init(v)
	for zone := range w.tallies {
		w.tallies[zone] = terms.NewTally(v)
	}
}

func (w *words) reset() {
	w.senses.reset()
	for zone := range w.tallies {
		w.tallies[zone].Reset()
	}
}

func (w *words) count(zone linear.Zone, tokens []terms.Token) {
	w.tallies[zone].Add(tokens...)
	w.senses.add(zone, tokens)
}

// add counts tokens and the listed phrases among them.
func (w *words) add(zone linear.Zone, tokens []terms.Token) {
	w.count(zone, w.withPhrases(tokens))
}

// withPhrases returns tokens and the listed phrases among them, valid until more words are added.
func (w *words) withPhrases(tokens []terms.Token) []terms.Token {
	w.joined = w.reader.AppendPhrases(append(w.joined[:0], tokens...), tokens)
	return w.joined
}

// addWithPairs is add for the short zones in which any two words in a row are a term.
func (w *words) addWithPairs(zone linear.Zone, tokens []terms.Token) {
	w.joined = w.reader.AppendGrams(append(w.joined[:0], tokens...), tokens, 2)
	w.count(zone, w.joined)
	w.joined = w.reader.AppendPhrases(w.joined[:0], tokens)
	for i, phrase := range w.joined {
		if !w.tallies[zone].Has(phrase.ID()) {
			w.count(zone, w.joined[i:i+1])
		}
	}
}

// blockZones say where the words of each kind of block are counted.
var blockZones = [...]struct {
	zone       linear.Zone
	words      measure
	paragraphs int
	linked     measure
}{
	page.Fragment:       {Fragment, fragmentWords, 0, linkWords},
	page.Furniture:      {Text, furnitureWords, 0, nothing},
	page.Prose:          {Prose, proseWords, 1, nothing},
	page.FurnitureProse: {Prose, proseWords, 1, nothing},
	page.Comments:       {Text, commentWords, 0, nothing},
}

func (w *words) readBody(p *page.Passage, m *measures) {
	var from uint16
	phrases := 0
	for i := range p.Blocks {
		b := &p.Blocks[i]
		to := &blockZones[b.Zone]
		*m.whole(to.words) += int(b.Words)
		*m.whole(to.linked) += int(b.Linked)
		if b.Ends {
			*m.whole(paragraphs) += to.paragraphs
		}
		if i+1 < len(p.Blocks) && p.Blocks[i+1].Zone == b.Zone {
			continue // blocks of a kind come in rows, which are counted at once
		}
		first := phrases
		for phrases < len(p.Phrases) && p.PhraseStarts[phrases] < b.To {
			phrases++
		}
		w.count(to.zone, p.Tokens[from:b.To])
		w.count(to.zone, p.Phrases[first:phrases])
		from = b.To
	}
}

func (w *words) take(counts linear.Counts) {
	for zone := Text + 1; zone < wordZones; zone++ {
		counts[zone] = w.tallies[zone].Take(counts[zone])
	}
	w.tallies[Text].Include(counts[Prose])
	w.tallies[Text].Include(counts[Fragment])
	counts[Text] = w.tallies[Text].Take(counts[Text])
	w.senses.finish()
}
