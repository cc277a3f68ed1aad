// Package terms numbers the stems, phrases and named measures that features are made of, and counts them.
//
// Training uses a [Dictionary], which stems and takes in every word that it meets. Serving uses a
// [Lexicon], a read-only table of the words that its model knows, and runs no stemmer.
package terms

import (
	"github.com/pageclass/pageclass/internal/scan"
	"github.com/pageclass/pageclass/internal/text"
)

// ID numbers a term. Zero is any term that the vocabulary lacks.
type ID uint32

// The terms that every vocabulary has, for tokens that are not words.
const (
	numberID ID = iota + 1
	yearID
	modelNumberID
	currencyID
	// FirstReserved is the ID of the first name that a new dictionary is given.
	FirstReserved
)

// Marks are facts about a token that are cheap to test.
type Marks uint16

// The marks.
const (
	Word Marks = 1 << iota
	Number
	Currency // a sign or a word
	SentenceEnd
	Invalid
	StartsPhrase    // some listed phrase starts with it
	ContinuesPhrase // the next bit up
	StartsRun       // no phrase continues into it; set by whoever joined texts

	// The word lists that steer the reading of a page.

	Buy
	Furniture
	Comments
	Cart
	Price
	Button

	// Set only by a [Reader] that is asked for grammar.

	StopWord
	Inflected // a word whose stem is listed, and that is not that stem
)

var listMarks = map[string]Marks{
	"buy": Buy, "currency": Currency, "markup-furniture": Furniture, "markup-comments": Comments,
	"markup-cart": Cart, "markup-price": Price, "markup-button": Button,
}

// Sense numbers what a token says besides its term: the lists that it is on, and the languages that it points to.
type Sense uint16

// Token is a word, a phrase, a number or a sign, looked up.
type Token uint64

const (
	idShift    = 32
	senseShift = 16
)

// TokenOf returns a token that has only a term.
func TokenOf(id ID) Token { return Token(id) << idShift }

// ID returns the token's term.
func (t Token) ID() ID { return ID(t >> idShift) }

// Sense returns the token's sense, which is zero for most.
func (t Token) Sense() Sense { return Sense(t >> senseShift) }

// Marks returns the token's marks.
func (t Token) Marks() Marks { return Marks(t) }

// Has reports whether the token has any of the marks.
func (t Token) Has(m Marks) bool { return Marks(t)&m != 0 }

// With returns the token with more marks.
func (t Token) With(m Marks) Token { return t | Token(m) }

func (t Token) withSense(s Sense) Token {
	return TokenOf(t.ID()) | Token(s)<<senseShift | Token(t.Marks())
}

// MarksOf returns all the marks of the tokens.
func MarksOf(tokens []Token) Marks {
	var all Token
	for _, token := range tokens {
		all |= token
	}
	return all.Marks()
}

// Vocabulary is a [Dictionary] or a [Lexicon].
type Vocabulary interface {
	// Find returns the term with the given name. It is not for stems or phrases.
	Find(name []byte) ID
	// Pair returns the phrase that is head followed by last.
	Pair(head, last ID) Token
	// Name returns a term as it is written in a model: its stems, with spaces between.
	Name(id ID) string
	// Term returns the token of a term, with the lists that it is on.
	Term(id ID) Token
	Index() *Index

	// lookUp sets a token for each word of a batch.
	lookUp(tokens []Token, b batch)
	// hints returns those marks of a batch's words that class names are read for.
	hints(b batch) Marks
	// listedPair is Pair for a phrase that the vocabulary need not take in.
	listedPair(head, last ID) Token
}

// batch is folded tokens to look up.
type batch struct {
	hashes []uint64
	folded []byte
	bounds []uint16 // the start and the end in folded of each
	isText bool     // and so wants the senses of prefixes
}

// hintMarks are those that [Vocabulary.hints] returns.
const hintMarks = Furniture | Comments | Cart | Price | Button

// Index is the size of a vocabulary and what its senses mean.
type Index struct {
	Terms     int      // one more than the highest ID
	ListNames []string // sorted

	// By sense.
	Languages []text.LanguageSet
	ListsFrom []uint32 // in Lists, with one more entry for where the last ends
	Lists     []Listing

	Beginnings Beginnings
	Unspaced   bool // some are words of a script without spaces
}

// ListsOf returns the lists that a sense is on, sorted.
func (x *Index) ListsOf(s Sense) []Listing { return x.Lists[x.ListsFrom[s]:x.ListsFrom[int(s)+1]] }

// Listing is a place on a list: the list's index in ListNames, above the only language in which it holds, if any.
type Listing uint32

func listing(list int, only text.Language) Listing { return Listing(list)<<8 | Listing(only) }

// List returns the list's index.
func (l Listing) List() int { return int(l >> 8) }

// Language returns the only language in which the listing holds, or Undetermined if it holds in all.
func (l Listing) Language() text.Language { return text.Language(uint8(l)) }

// HoldsIn reports whether the listing counts in a text of a language.
func (l Listing) HoldsIn(language text.Language) bool {
	return l.Language() == text.Undetermined || l.Language() == language
}

// wordKey is fixed, since a lexicon's table is made ahead. A page that aims for a collision gets no more than by using the word.
var wordKey = scan.Key{0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344, 0xA4093822, 0x299F31D0, 0x082EFA98, 0xEC4E6C89}

func hashWord[Text string | []byte](word Text) uint64 {
	var buf [maxWordBytes + scan.Padding]byte
	return wordKey.Hash(append(append(buf[:0], word...), make([]byte, scan.Padding)...)[:len(word)])
}

func hashName[Text string | []byte](name Text) uint64 { return ^hashWord(name) }

func hashPair(head, last ID) uint64 {
	hash := (uint64(head)<<32 | uint64(last)) * 0xBF58476D1CE4E5B9
	return (hash ^ hash>>32) * 0x94D049BB133111EB
}
