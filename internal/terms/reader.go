package terms

import (
	"encoding/binary"
	"math"
	"math/bits"
	"math/rand/v2"
	"unicode/utf8"

	"github.com/pageclass/pageclass/internal/text"
)

// Token is a word, a number or a mark of punctuation, looked up in a dictionary.
type Token struct {
	ID      ID
	Marks   Marks
	Clue    text.Clue
	Letters uint8 // zero unless the token is a word
}

// maxWordLetters is the length past which a word is counted but is no term.
const maxWordLetters = 32

// Reader turns text into tokens. It remembers words as they were spelled, in a
// table of fixed size, so that most cost one look-up and no folding or stemming.
type Reader struct {
	dict   *Dictionary
	memory *[1 << memoryBits]remembered // nil remembers nothing
	seeds  [2]uint64

	text   []byte
	tokens []Token
	folded []byte
}

const memoryBits = 16

// remembered is keyed by a 64-bit hash alone. The seeds are random, so no page can aim for a collision.
type remembered struct {
	hash  uint64
	token Token
}

// NewReader returns a Reader for use by one goroutine.
func NewReader(d *Dictionary) *Reader {
	return &Reader{dict: d, memory: new([1 << memoryBits]remembered), seeds: [2]uint64{rand.Uint64(), rand.Uint64()}}
}

// Split returns the tokens of b, valid until the next call.
func (r *Reader) Split(b []byte) []Token {
	const padding = "        " // lets every word be read eight bytes at a time
	r.text = append(append(r.text[:0], b...), padding...)
	padded, tokens := r.text, r.tokens[:0]
	for i := 0; i < len(b); {
		kind, start, end := text.Scan(padded, i)
		i = end
		switch kind {
		case text.Word:
			if r.memory == nil {
				tokens = append(tokens, r.lookUp(padded[start:end]))
				continue
			}
			hash := r.hash(padded[start:], end-start)
			slot := &r.memory[hash>>(64-memoryBits)]
			if slot.hash != hash {
				*slot = remembered{hash, r.lookUp(padded[start:end])}
			}
			tokens = append(tokens, slot.token)
		case text.Number:
			id := numberKind(padded, start, end)
			tokens = append(tokens, Token{ID: id, Marks: Number | r.dict.terms[id].marks})
		case text.Currency:
			tokens = append(tokens, Token{ID: currencyID, Marks: Currency | r.dict.terms[currencyID].marks})
		case text.Stop:
			tokens = append(tokens, Token{Marks: SentenceEnd})
		case text.Invalid:
			tokens = append(tokens, Token{Marks: Invalid})
		case text.None:
		}
	}
	r.tokens = tokens
	return tokens
}

// hash hashes b[:n], reading up to seven bytes past it.
func (r *Reader) hash(b []byte, n int) uint64 {
	h := r.seeds[0]
	for ; n > 8; n, b = n-8, b[8:] {
		h = mix(h^binary.LittleEndian.Uint64(b), r.seeds[1])
	}
	return mix(h^binary.LittleEndian.Uint64(b)<<(uint(64-8*n)&63), r.seeds[1])
}

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

func (r *Reader) lookUp(word []byte) Token {
	r.folded = text.AppendFolded(r.folded[:0], word)
	letters := utf8.RuneCount(r.folded)
	token := Token{Letters: uint8(min(letters, math.MaxUint8))}
	token.Clue = text.ClueOf(r.folded[:min(len(r.folded), maxWordLetters)])
	if letters > maxWordLetters {
		return token
	}
	token.ID = r.dict.wordID(r.folded)
	token.Marks = r.dict.terms[token.ID].marks
	if text.IsStopWord(string(r.folded)) {
		token.Marks |= StopWord
	}
	return token
}

// numberKind tells the digits in "G400" and in "2014" from other numbers.
func numberKind(b []byte, start, end int) ID {
	switch digits := b[start:end]; {
	case start > 0 && (b[start-1]|0x20)-'a' < 26:
		return modelNumberID
	case len(digits) == 4 && digits[0] == '2' && digits[1] == '0' && '0' <= digits[2] && digits[2] < '5':
		return yearID
	}
	return numberID
}
