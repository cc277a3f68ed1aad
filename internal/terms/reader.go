package terms

import (
	"encoding/binary"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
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

// Padding is the room past its end that spares a text a copy: words are read eight bytes at a time.
const Padding = 8

// Split returns the tokens of b, valid until the next call.
func (r *Reader) Split(b []byte) []Token {
	r.text = append(slices.Grow(r.text[:0], len(b)+Padding), b...)
	r.tokens = r.Append(r.tokens[:0], r.text)
	return r.tokens
}

// Append appends the tokens of b to dst. The capacity of b must exceed its length by Padding.
func (r *Reader) Append(dst []Token, b []byte) []Token {
	for i := 0; i < len(b); {
		kind, start, end := text.Scan(b, i)
		i = end
		var token Token
		switch {
		case kind == text.Word && r.memory != nil:
			hash := r.hash(b[start:cap(b)], end-start)
			slot := &r.memory[hash>>(64-memoryBits)]
			if slot.hash != hash {
				*slot = remembered{hash, r.lookUp(b[start:end])}
			}
			token = slot.token
		case kind == text.None:
			return dst
		case kind == text.Stop:
			token.Marks = SentenceEnd
		case kind == text.Number:
			token.ID = numberKind(b, start, end)
			token.Marks = Number | r.dict.terms[token.ID].marks
		case kind == text.Currency:
			token = Token{ID: currencyID, Marks: Currency | r.dict.terms[currencyID].marks}
		case kind == text.Invalid:
			token.Marks = Invalid
		default:
			token = r.lookUp(b[start:end])
		}
		dst = append(dst, token)
	}
	return dst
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
