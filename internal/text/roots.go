package text

import (
	"iter"
	"strings"
	"sync"
)

// The stemmers take 1.5 to 3 µs a word, and most words that a model has not met have stems that it
// does not use. Roots rule those out without stemming: a stemmer only strips known endings and then
// adds one of a few tails, so a word can have a stem only if they share a root.

// The pieces that the stemmers' endings are made of. More pieces cost time; fewer would change results.
const (
	englishPieces = `s e i y l ed ing al anc enc er ic ab ib ant ment ent ism at it ous iv iz ion ful ness or`
	russianPieces = `а е и о у ы ю я й ь в л н ив ыв ил ыл ен вш ивш ывш ющ ующ щ ем им ым ом ам ям его ого их ых ах ях
		ев ов ет ит ыт ют ат ят ует уют ть ить ыть ешь ишь йте ейте уйте ся сь ост ейш ему ому`
)

// stemTails are what the English stemmer may put in the place of an ending.
var stemTails = [...]string{"", "e", "i", "l", "le"}

// pieceTrie holds the pieces back to front, by the low six bits of each byte. Node 0 is the root.
type pieceTrie []struct {
	next     [64]uint16
	complete bool
}

func newPieceTrie(pieces string) pieceTrie {
	trie := make(pieceTrie, 1, 256)
	for piece := range strings.FieldsSeq(pieces) {
		node := uint16(0)
		for i := len(piece) - 1; i >= 0; i-- {
			if trie[node].next[piece[i]%64] == 0 {
				trie[node].next[piece[i]%64] = uint16(len(trie))
				trie = append(trie, make(pieceTrie, 1)...)
			}
			node = trie[node].next[piece[i]%64]
		}
		trie[node].complete = true
	}
	return trie
}

var pieceTries = sync.OnceValues(func() (english, russian pieceTrie) {
	return newPieceTrie(englishPieces), newPieceTrie(russianPieces)
})

// StemRoots yields the roots of a stem. Every word with that stem has one of them among its [RootLengths].
func StemRoots(stem string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, tail := range stemTails {
			if root, ok := strings.CutSuffix(stem, tail); ok && !yield(root) {
				return
			}
		}
	}
}

// RootLengths returns the lengths of the prefixes of a folded word that may be its root,
// as a set of bits. It returns false for a word that only the stemmer can judge.
func RootLengths(word []byte) (lengths uint64, ok bool) {
	irregular := len(word) == 5 && (string(word[1:]) == "ying" || string(word) == "skies")
	if len(word) == 0 || len(word) >= 64 || irregular {
		return 0, false
	}
	english, russian := pieceTries()
	trie := russian
	if isASCII(word) {
		trie = english
	}
	lengths = 1 << len(word)
	for end := len(word); lengths<<(63-end) != 0 && end > 1; end-- {
		if lengths&(1<<end) == 0 {
			continue
		}
		if word[end-1] == word[end-2] { // hopping, hop
			lengths |= 1 << (end - 1)
		}
		for i, node := end-1, uint16(0); i > 0; i-- {
			if node = trie[node].next[word[i]%64]; node == 0 {
				break
			}
			if trie[node].complete {
				lengths |= 1 << i
			}
		}
	}
	return lengths, true
}

func isASCII(b []byte) bool {
	var all byte
	for _, c := range b {
		all |= c
	}
	return all < 0x80
}
