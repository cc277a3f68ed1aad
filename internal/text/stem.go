package text

import (
	"cmp"
	"iter"
	"strings"

	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/russian"
)

// stemming is how the words of one alphabet are stemmed.
type stemming struct {
	first, last rune // of the alphabet
	stem        func(word string, stopWordsToo bool) string
	// endings turn a stem into its commonest words. "i>ies" replaces a last "i".
	endings []string
}

// stemmingOf picks a stemmer by the word's letters, not its page's language: Russian pages are full of Latin names.
func stemmingOf(word string) *stemming {
	for i := range languages {
		s := languages[i].stemming
		if s == nil {
			break
		}
		if !strings.ContainsFunc(word, func(r rune) bool { return r < s.first || r > s.last }) {
			return s
		}
	}
	return nil
}

// Stem returns the Snowball stem of a folded word, or the word if its alphabet has no stemmer.
func Stem(word string) string {
	if s := stemmingOf(word); s != nil {
		return cmp.Or(s.stem(word, true), word) // it leaves nothing of "ейш"
	}
	return word
}

// IsStopWord reports whether a folded word is on one of Snowball's stop lists.
func IsStopWord(word []byte) bool {
	const longest = len("конечно")
	return len(word) <= longest && (english.IsStopWord(string(word)) || russian.IsStopWord(string(word)))
}

// LikelyWords yields the stem with each common ending. The stemmer must say which of them do have that stem.
func LikelyWords(stem string) iter.Seq[string] {
	return func(yield func(string) bool) {
		s := stemmingOf(stem)
		if !yield(stem) || s == nil {
			return
		}
		for _, ending := range s.endings {
			root, fits := stem, true
			if tail, replacement, replaces := strings.Cut(ending, ">"); replaces {
				root, fits = strings.CutSuffix(stem, tail)
				ending = replacement
			}
			if fits && !yield(root+ending) {
				return
			}
		}
	}
}
