package features

import (
	"bytes"

	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
)

const (
	maxPending = 32 << 10 // bytes of text that wait for a tag
	maxBlock   = 4 << 10  // words that wait for the end of their block
	// minProseWords is the length from which a block is a paragraph and not a label.
	minProseWords = 15
)

// Text implements skim.Handler.
func (x *Extractor) Text(b []byte) {
	x.afterSpan = false
	if len(x.pending) == 0 {
		for len(b) > 0 && b[0] <= ' ' {
			b = b[1:]
		}
		if len(b) == 0 {
			return
		}
	}
	for len(x.pending)+len(b) > maxPending {
		room := maxPending - len(x.pending)
		x.pending, b = append(x.pending, b[:room]...), b[room:]
		cut := wordBoundary(x.pending)
		x.scratch[1] = append(x.scratch[1][:0], x.pending[cut:]...)
		x.readText(x.pending[:cut])
		x.pending = append(x.pending[:0], x.scratch[1]...)
	}
	x.pending = append(x.pending, b...)
}

// wordBoundary returns a place near the end of b that splits no word, or at least no character.
func wordBoundary(b []byte) int {
	if i := bytes.LastIndexAny(b, " \n"); i > len(b)/2 {
		return i
	}
	return text.LastRuneStart(b)
}

// endText reads the pending text, at a tag that ends a word.
func (x *Extractor) endText() {
	if len(x.pending) > 0 {
		x.readText(x.pending)
		x.pending = x.pending[:0]
	}
}

// split returns the tokens of b, and leaves the listed phrases among them in x.phrases.
func (x *Extractor) split(b []byte) []terms.Token {
	tokens := x.reader.Split(b)
	x.phrases = x.vocab.AppendPhrases(x.phrases[:0], tokens)
	return tokens
}

// add counts the tokens last split, and their phrases, in a zone.
func (x *Extractor) add(zone terms.Zone, tokens []terms.Token) {
	x.bag.AddAll(zone, tokens)
	x.bag.AddAll(zone, x.phrases)
}

// addWithPairs is add for the short zones in which any two words in a row are a term.
func (x *Extractor) addWithPairs(zone terms.Zone, tokens []terms.Token) {
	x.bag.AddAll(zone, tokens)
	x.bag.AddGrams(x.vocab.Dictionary, zone, tokens, 2)
	for _, phrase := range x.phrases {
		x.bag.AddOnce(zone, phrase.ID)
	}
}

// readText reads text that lies in one context.
func (x *Extractor) readText(b []byte) {
	context := x.outline.top().context
	if context&inTitle != 0 {
		if context&inSVG == 0 && !x.sawTitle {
			x.readTitle(x.split(b))
		}
		return
	}
	start := len(x.block)
	x.block = x.reader.Append(x.block, b)
	tokens := x.block[start:]
	if len(tokens) == 0 {
		return
	}

	words, marks := x.countWords(tokens)
	if x.phrases = x.phrases[:0]; marks&terms.StartsPhrase != 0 && len(tokens) > 1 {
		x.phrases = x.vocab.AppendPhrases(x.phrases, tokens)
		x.block = append(x.block, x.phrases...)
	}
	x.findPrices(tokens, marks)
	x.words += words
	x.blockWords += words
	x.blockContext = context
	if context&(inLink|inButton) != 0 {
		x.blockLinked += words
		x.readControl(tokens, marks, context)
	}
	switch {
	case context&inHeadline != 0:
		x.addWithPairs(Title, tokens)
	case context&inHeading == 0 || context&inFurniture != 0:
	case context&inLink != 0:
		x.count(linkedHeadings)
	default:
		x.add(Heading, tokens)
	}

	if len(x.block) > maxBlock {
		x.addBlock()
	}
}

func (x *Extractor) readTitle(tokens []terms.Token) {
	x.sawTitle = len(tokens) > 0
	x.addWithPairs(Title, tokens)
	x.counts[anywhere][titleWords] = len(tokens)
	for _, token := range tokens {
		x.clues[token.Clue]++
	}
}

// inBlock reports whether there has been text since the last block ended.
func (x *Extractor) inBlock() bool { return len(x.pending)|len(x.block)|x.blockWords != 0 }

// endBlock ends a paragraph, a cell, a list item or the like.
func (x *Extractor) endBlock() {
	x.endText()
	if !x.inBlock() {
		return
	}
	x.endSentence()
	m := x.addBlock()
	x.counts[anywhere][m] += x.blockWords
	switch m {
	case proseWords:
		x.counts[anywhere][paragraphs]++
	case fragmentWords:
		x.counts[anywhere][linkWords] += x.blockLinked
	default:
	}
	x.blockWords, x.blockLinked = 0, 0
}

// addBlock counts the waiting words in their zones and returns the measure that they belong to.
func (x *Extractor) addBlock() measure {
	tokens := x.block
	x.block = x.block[:0]
	long := x.blockWords >= minProseWords && 2*x.blockLinked < x.blockWords
	switch {
	case long && x.blockContext&inComments != 0:
		x.bag.AddAll(Text, tokens)
		return commentWords
	case long: // even in furniture, which may be an element left open
		x.bag.AddAllTwice(Text, Prose, tokens)
		return proseWords
	case x.blockContext&inFurniture != 0:
		x.bag.AddAll(Text, tokens)
		return furnitureWords
	default:
		x.bag.AddAllTwice(Text, Fragment, tokens)
		return fragmentWords
	}
}
