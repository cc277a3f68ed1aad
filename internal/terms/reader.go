package terms

import (
	"slices"

	"github.com/pageclass/pageclass/internal/text"
)

// Reader turns text into tokens, for one goroutine.
type Reader struct {
	// Grammar asks for the marks StopWord and Inflected, which take time.
	Grammar bool
	// Splitter describes the text last read, or its end if that was longer than [text.MaxText].
	text.Splitter

	vocabulary Vocabulary
	hashes     []uint64
	tokens     []Token
}

// NewReader returns a Reader of the terms of v.
func NewReader(v Vocabulary) *Reader {
	r := &Reader{vocabulary: v}
	if index := v.Index(); index.Unspaced {
		r.LongestEntry = func(text []byte) int {
			size, _ := index.Beginnings.longest(text)
			return size
		}
	}
	return r
}

// Split returns the tokens of b, valid until the next call.
func (r *Reader) Split(b []byte) []Token {
	r.tokens = r.tokens[:0]
	for len(b) > text.MaxText {
		cut := text.WordBoundary(b[:text.MaxText])
		r.read(b[:cut])
		b = b[cut:]
	}
	r.read(b)
	return r.tokens
}

func (r *Reader) read(b []byte) {
	r.Splitter.Split(b)
	start, n := len(r.tokens), len(r.Bounds)/2
	r.hashes, r.tokens = slices.Grow(r.hashes[:0], n)[:n], slices.Grow(r.tokens, n)[:start+n]
	wordKey.HashSpans(r.hashes, r.Folded, r.Bounds)
	r.vocabulary.lookUp(r.tokens[start:], batch{r.hashes, r.Folded, r.Bounds, true})
	if r.Grammar {
		r.markGrammar(r.tokens[start:])
	}
}

func (r *Reader) markGrammar(tokens []Token) {
	for i, token := range tokens {
		if !token.Has(Word) {
			continue
		}
		word := r.Folded[r.Bounds[2*i]:r.Bounds[2*i+1]]
		if r.vocabulary.Term(token.ID()).Sense() != 0 && r.vocabulary.Name(token.ID()) != string(word) {
			token = token.With(Inflected)
		}
		if text.IsStopWord(word) {
			token = token.With(StopWord)
		}
		tokens[i] = token
	}
}

// AppendPhrases appends a token for each listed phrase of several words in tokens.
func (r *Reader) AppendPhrases(dst, tokens []Token) []Token {
	for i, token := range tokens {
		if token.Has(StartsPhrase) {
			dst = r.AppendPhrasesAtStart(dst, tokens[i:])
		}
	}
	return dst
}

// AppendPhrasesAtStart is AppendPhrases for those that start with the first token.
func (r *Reader) AppendPhrasesAtStart(dst, tokens []Token) []Token {
	phrase := tokens[0]
	for _, next := range tokens[1:] {
		if !phrase.Has(StartsPhrase) || next.Marks()&(ContinuesPhrase|StartsRun) != ContinuesPhrase {
			break
		}
		if phrase = r.vocabulary.listedPair(phrase.ID(), next.ID()); phrase.Sense() != 0 {
			dst = append(dst, phrase)
		}
	}
	return dst
}

// AppendGrams appends a token for each run of two to n tokens that is a term.
func (r *Reader) AppendGrams(dst, tokens []Token, n int) []Token {
	for i, gram := range tokens {
		for _, next := range tokens[i+1 : min(i+n, len(tokens))] {
			if gram = r.vocabulary.Pair(gram.ID(), next.ID()); gram == 0 {
				break
			}
			dst = append(dst, gram)
		}
	}
	return dst
}
