package features

import "github.com/pageclass/pageclass/internal/terms"

// sentenceLengths are the longest sentences, in words, of each bin but the last.
var sentenceLengths = [...]int{3, 7, 15, 25, 40}

// countWords takes the length, sentences and language of tokens, and returns their words and marks.
func (x *Extractor) countWords(tokens []terms.Token) (words int, marks terms.Marks) {
	letters, counted := 0, 0
	for _, token := range tokens {
		x.clues[token.Clue]++
		marks |= token.Marks
		letters += int(token.Letters)
		words += min(int(token.Letters), 1)
		if token.Marks&(terms.SentenceEnd|terms.Invalid) == 0 {
			continue
		}
		if token.Marks&terms.Invalid != 0 {
			x.invalid++
			continue
		}
		x.sentenceWords += words - counted
		counted = words
		x.endSentence()
	}
	x.sentenceWords += words - counted
	x.letters += letters
	return words, marks
}

func (x *Extractor) endSentence() {
	if x.sentenceWords == 0 {
		return
	}
	bin := shortestSentences
	for _, longest := range sentenceLengths {
		if x.sentenceWords <= longest {
			break
		}
		bin++
	}
	x.counts[anywhere][bin]++
	x.sentenceWords = 0
}

func (x *Extractor) countLength() {
	x.counts[anywhere][allWords] = x.words
	x.counts[anywhere][characters] = x.letters
}
