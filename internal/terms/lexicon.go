package terms

import (
	"errors"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pageclass/pageclass/internal/scan"
	"github.com/pageclass/pageclass/internal/text"
)

// Lexicon is a vocabulary that never changes, in flat tables that can be stored as they are. It is safe for concurrent use.
type Lexicon struct {
	Senses Index
	// Words is the large table. What is looked up alone, with no other cache miss to overlap, is in small ones:
	// Phrases has the terms that are not stems, and Hints the marks of the words that have any of hintMarks.
	Words, Phrases, Hints scan.Table
	// Classes are the distinct tokens without their terms, from that of an unknown word on. A value
	// in Words or Phrases is an ID above the index of a class, so it makes a token with no further cache miss.
	Classes   []Token
	ClassOf   []uint16 // by ID
	Names     string
	NamesFrom []uint32 // by ID, with one more entry for where the last ends
}

// Lexicon returns what serves the dictionary's present terms, and is the last use of it. Its words are those
// that the dictionary has, and the given and the likely words of each of its stems.
func (d *Dictionary) Lexicon(known map[string][]string) (*Lexicon, error) {
	d.addWords(known)
	l := &Lexicon{Senses: d.index, Classes: []Token{Token(Word)}, NamesFrom: []uint32{0}, Names: strings.Join(d.names, "")}
	classes := map[Token]uint32{Token(Word): 0}
	classOf := func(t Token) uint32 {
		t &^= TokenOf(t.ID())
		if _, ok := classes[t]; !ok {
			classes[t], l.Classes = uint32(len(l.Classes)), append(l.Classes, t)
		}
		return classes[t]
	}
	for _, w := range d.words {
		classOf(w.token)
	}
	for id, token := range d.terms {
		l.ClassOf, l.NamesFrom = append(l.ClassOf, uint16(classOf(token))), append(l.NamesFrom, l.NamesFrom[id]+uint32(len(d.names[id])))
	}
	if len(l.Classes) > math.MaxUint16 || uint64(len(d.terms))<<l.classBits() > maxValue {
		return nil, errors.New("the model has too many terms")
	}
	valueOf := func(t Token) uint32 { return uint32(t.ID())<<l.classBits() | classOf(t) }

	var words, phrases, hints []entry
	for _, w := range d.words {
		if value := valueOf(w.token); value != 0 {
			words = append(words, entry{w.hash, value})
		}
		if w.token.Has(hintMarks) {
			hints = append(hints, entry{w.hash, uint32(w.token.Marks() & hintMarks)})
		}
	}
	for _, token := range d.terms[d.firstUnreserved:] {
		if name := d.names[token.ID()]; !isStem(name) && !strings.Contains(name, " ") {
			phrases = append(phrases, entry{hashName(name), valueOf(token)})
		}
	}
	for hash, id := range d.pairs {
		phrases = append(phrases, entry{hash, valueOf(d.terms[id])})
	}
	l.Words, l.Phrases, l.Hints = newTable(words), newTable(phrases), newTable(hints)
	return l, nil
}

func (l *Lexicon) classBits() uint { return uint(bits.Len(uint(len(l.Classes) - 1))) }

func token(value uint32, classes []Token, classBits uint) Token {
	return TokenOf(ID(value>>(classBits%32))) | classes[value&(1<<(classBits%32)-1)]
}

func isStem(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
}

// maxLikelyWords is the size of a lexicon from which rarer stems get no likely words. A model
// that reaches it has met most words in training, and a larger table would be slower to read and to make.
const maxLikelyWords = 100_000

func (d *Dictionary) addWords(known map[string][]string) {
	isNew := func(spelling string) bool {
		_, ok := d.byHash[hashWord(spelling)]
		return !ok
	}
	stems := slices.DeleteFunc(slices.Clone(d.names[d.firstUnreserved:]), func(name string) bool { return !isStem(name) })
	for _, stem := range stems {
		for _, spelling := range known[stem] {
			if isNew(spelling) {
				d.addWordOf(d.ids[stem], spelling)
			}
		}
	}
	for _, stem := range stems {
		for spelling := range text.LikelyWords(stem) {
			if spelling != stem && len(d.words) >= maxLikelyWords {
				break
			}
			if utf8.RuneCountInString(spelling) <= maxWordLetters && isNew(spelling) && text.Stem(spelling) == stem {
				d.addWordOf(d.ids[stem], spelling)
			}
		}
	}
}

// Find implements [Vocabulary].
func (l *Lexicon) Find(name []byte) ID { return ID(l.Phrases.Get(hashName(name)) >> l.classBits()) }

// Pair implements [Vocabulary].
func (l *Lexicon) Pair(head, last ID) Token {
	if head == 0 || last == 0 {
		return 0
	}
	return l.listedPair(head, last)
}

func (l *Lexicon) listedPair(head, last ID) Token {
	if value := l.Phrases.Get(hashPair(head, last)); value != 0 {
		return token(value, l.Classes, l.classBits())
	}
	return 0
}

// Name implements [Vocabulary].
func (l *Lexicon) Name(id ID) string { return l.Names[l.NamesFrom[id]:l.NamesFrom[id+1]] }

// Term implements [Vocabulary].
func (l *Lexicon) Term(id ID) Token { return TokenOf(id) | l.Classes[l.ClassOf[id]] }

// Index implements [Vocabulary].
func (l *Lexicon) Index() *Index { return &l.Senses }

func (l *Lexicon) lookUp(tokens []Token, b batch) {
	var buf [256]uint32
	all := tokens[:len(b.hashes)]
	for hashes := b.hashes; len(hashes) > 0; {
		values := buf[:min(len(buf), len(hashes))]
		l.Words.GetAll(values, hashes)
		classes, classBits, out := l.Classes, l.classBits(), tokens[:len(values)]
		for i, value := range values {
			out[i] = token(value, classes, classBits)
		}
		hashes, tokens = hashes[len(values):], tokens[len(values):]
	}
	if beginnings := &l.Senses.Beginnings; b.isText && len(beginnings.Tokens) > 1 {
		for i, token := range all {
			if token == Token(Word) {
				all[i] = beginnings.token(b.folded[b.bounds[2*i]:b.bounds[2*i+1]])
			}
		}
	}
}

func (l *Lexicon) hints(b batch) (marks Marks) {
	for _, hash := range b.hashes {
		marks |= Marks(l.Hints.Get(hash))
	}
	return marks
}
