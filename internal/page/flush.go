package page

import "github.com/pageclass/pageclass/internal/terms"

// openBlock is what is known of a block that a passage has cut.
type openBlock struct {
	words, linked int
	context       Context
}

// flush looks up the words of the ended runs, and gives the listener a passage of them.
func (w *Walker) flush() {
	p := &w.passage
	w.seekLetters()
	p.Tokens = w.reader.Split(w.text[:w.runStart])
	p.Letters, p.Invalid = w.reader.Letters, w.reader.Invalid
	p.survey()
	w.placeRuns()
	p.placeElements()
	p.findPhrases(w.reader)
	w.listener.Passage(p)

	end := len(p.Runs)
	p.headlines.place, p.images.place = p.lastBefore(end, &p.headlines), p.lastBefore(end, &p.images)
	p.start, p.Runs, p.Elements = p.PlaceOfRun(uint16(end)), p.Runs[:0], p.Elements[:0]
	w.textBefore += w.runStart
	w.text, w.runStart, w.isDue = append(w.text[:0], w.text[w.runStart:]...), 0, false
}

// survey counts the words and finds the few tokens that need attention.
func (p *Passage) survey() {
	tokens := p.Tokens
	before, notable := resize(p.wordsBefore, len(tokens)+1), resize(p.notable, len(tokens))
	words, n := uint16(0), 0
	var last terms.Marks
	for i, token := range tokens {
		marks := token.Marks()
		before[i], notable[n] = words, uint16(i)
		words += uint16(marks & terms.Word)
		// Most words that start a phrase are followed by one that continues none, so it is the second that is noted.
		n += nonZero(marks & (Notable | last&terms.StartsPhrase<<1))
		last = marks
	}
	before[len(tokens)] = words
	p.wordsBefore, p.notable = before, notable[:n]
}

// placeRuns finds the tokens of each run, and the blocks that the runs make.
func (w *Walker) placeRuns() {
	p := &w.passage
	p.Blocks, p.headlines.runs, p.images.runs = p.Blocks[:0], p.headlines.runs[:0], p.images.runs[:0]
	var from, blockFrom, linked uint16
	for i := range p.Runs {
		run := &p.Runs[i]
		if run.flags&startsBlock != 0 {
			w.endBlock(blockFrom, from, linked, true)
			blockFrom, linked = from, 0
		}
		if run.flags > startsBlock {
			p.noteLandmarks(run.flags, i)
		}
		to := uint16(w.reader.TokensBefore(int(run.To)))
		if run.From, run.To = from, to; to > from {
			p.Tokens[from] = p.Tokens[from].With(terms.StartsRun)
			linked += (p.wordsBefore[to] - p.wordsBefore[from]) * uint16(nonZero(run.Context&(InLink|InButton)))
			w.block.context, from = run.Context, to
		}
	}
	w.endBlock(blockFrom, from, linked, w.next&startsBlock != 0)
	p.noteLandmarks(w.next, len(p.Runs))
}

func (p *Passage) noteLandmarks(flags runFlags, run int) {
	if flags&afterHeadline != 0 {
		p.headlines.runs = append(p.headlines.runs, uint16(run))
	}
	if flags&afterImage != 0 {
		p.images.runs = append(p.images.runs, uint16(run))
	}
}

// zones is by whether a block is long, is in comments and is in furniture.
var zones = [...]Zone{Fragment, Furniture, Fragment, Furniture, Prose, FurnitureProse, Comments, Comments}

func (w *Walker) endBlock(from, to, linked uint16, ends bool) {
	p, b := &w.passage, &w.block
	words := p.wordsBefore[to] - p.wordsBefore[from]
	b.words, b.linked = b.words+int(words), b.linked+int(linked)
	long := uint64((minProseWords-1-b.words)&(2*b.linked-b.words)) >> 63
	p.Blocks = append(p.Blocks, Block{})
	found := &p.Blocks[len(p.Blocks)-1]
	found.From, found.To, found.Words, found.Linked = from, to, words, linked
	found.Zone, found.Ends = zones[long<<2|uint64(b.context&(InComments|InFurniture))], ends
	if ends {
		b.words, b.linked = 0, 0
	}
}

// placeElements moves the elements that are under a headline into that region.
func (p *Passage) placeElements() {
	headlineAt := p.headlines.place
	if len(p.headlines.runs) == 0 && p.start-headlineAt >= headlineReach {
		return
	}
	for i := range p.Elements {
		e := &p.Elements[i]
		place := p.PlaceOfRun(e.Run)
		e.Region = regionOf(e.Context, place-headlineAt < headlineReach)
		if elements[e.Name].flags&afterHeadline != 0 {
			headlineAt = place
		}
	}
}

func (p *Passage) findPhrases(r *terms.Reader) {
	p.Phrases, p.PhraseStarts = p.Phrases[:0], p.PhraseStarts[:0]
	for _, second := range p.Marked(terms.ContinuesPhrase) {
		if second == 0 {
			continue
		}
		i := second - 1
		p.Phrases = r.AppendPhrasesAtStart(p.Phrases, p.Tokens[i:])
		for len(p.PhraseStarts) < len(p.Phrases) {
			p.PhraseStarts = append(p.PhraseStarts, i)
		}
	}
}
