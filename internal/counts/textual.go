package counts

import (
	"github.com/pageclass/pageclass/internal/page"
	"github.com/pageclass/pageclass/internal/terms"
)

// textual measures the length of the text and of its sentences.
type textual struct {
	letters, invalid int
	sentenceAt       int // the place where the open sentence starts
}

// sentenceBins has the measure of each length of sentence, in words, up to the last bin's shortest.
var sentenceBins = func() (bins [42]measure) {
	for length := 1; length < len(bins); length++ {
		bins[length] = shortestSentences
		for _, longest := range [...]int{3, 7, 15, 25, 40} {
			if length > longest {
				bins[length]++
			}
		}
	}
	return bins
}()

func (t *textual) read(p *page.Passage, m *measures) {
	endSentence := func(token uint16) {
		place := p.Place(token)
		*m.whole(sentenceBins[min(place-t.sentenceAt, len(sentenceBins)-1)])++
		t.sentenceAt = place
	}
	stops := p.Marked(terms.SentenceEnd)
	for i := range p.Blocks {
		b := &p.Blocks[i]
		for ; len(stops) > 0 && stops[0] < b.To; stops = stops[1:] {
			endSentence(stops[0])
		}
		if b.Ends {
			endSentence(b.To)
		}
	}
	t.letters, t.invalid = t.letters+p.Letters.Total(), t.invalid+p.Invalid
	*m.whole(allWords), *m.whole(characters) = p.Place(uint16(len(p.Tokens))), t.letters
}
