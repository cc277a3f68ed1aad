package terms

import (
	"hash/maphash"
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
	// Grammar asks for the marks StopWord and Inflected, which take time. Set it before any reading.
	Grammar bool

	dict       *Dictionary
	memory     []remembered
	memoryMask uint64
	seeds      [2]uint64

	text   []byte
	tokens []Token
	folded []byte
	arena  arena
}

const memorySize = 1 << 16

// remembered is keyed by a 64-bit hash alone. The seeds are random, so no page can aim for a collision.
type remembered struct {
	hash  uint64
	token Token
}

// NewReader returns a Reader for use by one goroutine.
func NewReader(d *Dictionary) *Reader {
	return newReader(d, memorySize)
}

func newReader(d *Dictionary, size uint64) *Reader {
	return &Reader{dict: d, memory: make([]remembered, size), memoryMask: size - 1, seeds: [2]uint64{rand.Uint64(), rand.Uint64()}}
}

// Padding is the spare capacity that Append needs after a text, as it reads words sixteen bytes at a time.
const Padding = 32

// Split returns the tokens of b, valid until the next call.
func (r *Reader) Split(b []byte) []Token {
	r.text = append(slices.Grow(r.text[:0], len(b)+Padding), b...)
	r.tokens = r.Append(r.tokens[:0], r.text)
	return r.tokens
}

// Append appends the tokens of b to dst. It may write to the Padding bytes after b.
func (r *Reader) Append(dst []Token, b []byte) []Token {
	padded := b[:len(b)+Padding]
	padded[len(b)] = ' '
	for i := 0; i < len(b); i++ {
		if text.Separates(b[i]) {
			continue
		}
		n, first, second := text.Plain((*[16]byte)(padded[i:]))
		hash := r.hash(r.seeds[0], first, second)
		for more := n; more == 16; n += more {
			more, first, second = text.Plain((*[16]byte)(padded[i+n:]))
			hash = r.hash(hash, first, second)
		}
		if n == 0 || !text.EndsWord(padded[i+n]) {
			dst, i = r.appendOther(dst, b, i)
			i--
			continue
		}
		slot := &r.memory[hash&r.memoryMask]
		if slot.hash != hash {
			*slot = remembered{hash, r.lookUp(b[i : i+n])}
		}
		dst = append(dst, slot.token)
		if i += n; padded[i] != ' ' {
			i--
		}
	}
	return dst
}

// appendOther appends the first token from i on, which is not a plain word, and returns its end.
func (r *Reader) appendOther(dst []Token, b []byte, i int) ([]Token, int) {
	kind, start, end := text.Scan(b, i)
	var token Token
	switch kind {
	case text.None:
		return dst, end
	case text.Word:
		hash := maphash.Bytes(r.dict.seed, b[start:end])
		slot := &r.memory[hash&r.memoryMask]
		if slot.hash != hash {
			*slot = remembered{hash, r.lookUp(b[start:end])}
		}
		token = slot.token
	case text.Stop:
		token.Marks = SentenceEnd
	case text.Number:
		token.ID = numberKind(b, start, end)
		token.Marks = Number | r.dict.terms[token.ID].marks
	case text.Currency:
		token = Token{ID: currencyID, Marks: Currency | r.dict.terms[currencyID].marks}
	case text.Invalid:
		token.Marks = Invalid
	}
	return append(dst, token), end
}

func (r *Reader) hash(state, first, second uint64) uint64 { return mix(state^first, r.seeds[1]^second) }

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

func (r *Reader) lookUp(word []byte) Token {
	r.folded = text.AppendFolded(r.folded[:0], word)
	letters := 0
	for _, c := range r.folded {
		if utf8.RuneStart(c) {
			letters++
		}
	}
	token := Token{Letters: uint8(min(letters, math.MaxUint8))}
	token.Clue = text.ClueOf(r.folded)
	if letters > maxWordLetters {
		return token
	}
	token.ID = r.dict.wordID(r.folded, &r.arena)
	token.Marks = r.dict.terms[token.ID].marks
	if r.Grammar && token.ID != 0 && r.dict.names[token.ID] != string(r.folded) {
		token.Marks |= Inflected
	}
	if r.Grammar && text.IsStopWord(r.folded) {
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
