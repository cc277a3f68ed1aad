package counts

import (
	"slices"

	"github.com/pageclass/pageclass/internal/page"
	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
)

const (
	maxControlWords = 6  // a longer link that says "buy" is a headline
	priceReach      = 30 // words from a price to the control that belongs to it
)

// buying counts the words of buttons, and the links and buttons that say "buy".
type buying struct {
	label       []byte
	runs        []int
	sawBuyInput bool // since the last passage
}

// readInput reads an input that is a button, and returns buyInputs if it says "buy".
func (b *buying) readInput(t *skim.Tag, c page.Context, w *words) measure {
	b.label = append(append(append(b.label[:0], t.Attr(skim.Value)...), ' '), t.Attr(skim.Alt)...)
	tokens := w.reader.Split(b.label)
	if c&page.InFurniture == 0 {
		w.add(Button, tokens)
	}
	if len(tokens) <= maxControlWords && terms.MarksOf(w.withPhrases(tokens))&terms.Buy != 0 {
		b.sawBuyInput = true
		return buyInputs
	}
	return nothing
}

func (b *buying) read(p *page.Passage, asked *prices, w *words, m *measures) {
	count := func(c page.Context, region page.Region, place, runsBefore int) {
		m[region][buyControls]++
		if c&page.InOffsiteLink != 0 {
			m[region][offsiteBuyLinks]++
			return
		}
		if c&page.InButton != 0 {
			m[region][buyButtons]++
		}
		if place-asked.lastAsked(runsBefore) < priceReach {
			m[region][pricedBuyControls]++
		}
	}
	for _, run := range p.Runs {
		if run.Context&(page.InButton|page.InFurniture) == page.InButton {
			w.add(Button, p.Tokens[run.From:run.To])
		}
	}
	for _, i := range b.runsThatSayBuy(p) {
		if run := &p.Runs[i]; run.Context&(page.InLink|page.InButton) != 0 && run.To-run.From <= maxControlWords {
			count(run.Context, p.Region(i, p.Place(run.To)), p.Place(run.To), i+1)
		}
	}
	if !b.sawBuyInput {
		return
	}
	b.sawBuyInput = false
	for i := range p.Elements {
		if e := &p.Elements[i]; measure(e.Note) == buyInputs {
			count(e.Context|page.InButton, e.Region, p.PlaceOfRun(e.Run), int(e.Run))
		}
	}
}

func (b *buying) runsThatSayBuy(p *page.Passage) []int {
	b.runs = b.runs[:0]
	for _, token := range p.Marked(terms.Buy) {
		b.runs = append(b.runs, p.RunOf(token))
	}
	for i, phrase := range p.Phrases {
		if phrase.Has(terms.Buy) {
			b.runs = append(b.runs, p.RunOf(p.PhraseStarts[i]))
		}
	}
	slices.Sort(b.runs)
	return slices.Compact(b.runs)
}
