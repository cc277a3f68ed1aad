package text

import (
	"iter"
	"math/bits"
	"strings"
	"sync"
)

// The stemmers take 1.5 to 3 µs a word, and most words that a model has not met have stems that it
// does not use. Roots rule those out without stemming: a stemmer only strips known endings and then
// adds one of a few tails, so a word can have a stem only if they share a root.

// The endings that each stemmer may strip, from the last in a word to the first: a word
// loses at most one from each line. More endings cost time; fewer would change results.
var (
	englishEndings = []string{
		`s es`,
		`ed ing edly ingly`, // with any doubled letter before them, as in "hopping"
		`e y i ly li ion or er ism ity iti ness ility iliti ional al ie`,
		`al iz aliz izat alizat`,
		`ion ional al`,
		`e at iv al ity iti ative ativ ful ness iz ize ate aliz alize`,
		`e al anc ance enc ence er ic abl able ab ibl ible ib ant ement ment ent ism at ate iti ity ous iv ive iz ize ion`,
		`e l`,
	}
	russianEndings = []string{
		`ся сь`,
		`в вши ив ивши ыв ывши ее ие ые ое ими ыми ей ий ый ой ем им ым ом его ого ему ому их ых ую юю ая яя ою ею
		ла на ете йте ли й л н ло но ет ют ны ть ешь нно ила ыла ена ейте уйте ите или ыли уй ил ыл ен ило ыло ено ят
		ует уют ит ыт ены ить ыть ишь ю а ев ов ье е иями ями ами еи ии и ией иям ям ием ам о у ах иях ях ы ь ию ью ия ья я`,
		`ем нн вш ющ щ ивш ывш ующ`,
		`и`,
		`ост ость`,
		`ейш ейше ь`,
		`н`,
	}
)

// stemTails are what the English stemmer may put in the place of an ending.
var stemTails = [...]string{"e", "i", "l", "le"}

// endingTrie holds endings back to front, by the low six bits of each byte. Node 0 is the root.
type endingTrie []struct {
	next  [64]uint16
	lines uint8 // a bit for each line that has the ending which leads here
}

func newEndingTrie(lines []string) endingTrie {
	trie := make(endingTrie, 1, 256)
	for line, endings := range lines {
		for ending := range strings.FieldsSeq(endings) {
			node := uint16(0)
			for i := len(ending) - 1; i >= 0; i-- {
				if trie[node].next[ending[i]%64] == 0 {
					trie[node].next[ending[i]%64] = uint16(len(trie))
					trie = append(trie, make(endingTrie, 1)...)
				}
				node = trie[node].next[ending[i]%64]
			}
			trie[node].lines |= 1 << line
		}
	}
	return trie
}

var endingTries = sync.OnceValues(func() (english, russian endingTrie) {
	return newEndingTrie(englishEndings), newEndingTrie(russianEndings)
})

// StemRoots yields a stem without each tail that it may have been given. Among the prefixes
// that [RootLengths] gives for a word is its stem or, short of the whole word, one of these.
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
	english, russian := endingTries()
	trie := russian
	if IsASCII(word) {
		trie = english
	}
	var open [64]uint8 // for each length, the lines that may still strip from it
	lengths, open[len(word)] = 1<<len(word), 0xFF
	for left := lengths; left != 0; {
		end := bits.Len64(left) - 1
		for i, node := end-1, uint16(0); i > 0; i-- {
			if node = trie[node].next[word[i]%64]; node == 0 {
				break
			}
			lines := trie[node].lines & open[end]
			if lines == 0 {
				continue
			}
			later := -(lines & -lines << 1)
			lengths, open[i] = lengths|1<<i, open[i]|later
			if i > 1 && word[i-1] == word[i-2] {
				lengths, open[i-1] = lengths|1<<(i-1), open[i-1]|later
			}
		}
		left = lengths & (1<<end - 1)
	}
	return lengths, true
}
