package terms

import (
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

func newDictionary(tb testing.TB, lists model.Lists, likely ...string) *Dictionary {
	tb.Helper()
	d, err := NewDictionary(lists, nil, likely)
	require.NoError(tb, err)
	return d
}

// stemsOf returns the name of the term of each word that r finds, which is empty for an unknown one.
func stemsOf(r *Reader, s string) (stems []string) {
	for _, token := range r.Split([]byte(s)) {
		if token.Has(Word) {
			stems = append(stems, r.vocabulary.Name(token.ID()))
		}
	}
	return stems
}

// FuzzReader holds the look-up by hash, and what a dictionary remembers, to stemming each word.
func FuzzReader(f *testing.F) {
	f.Add("Sixteen-lettered internationalisation: достопримечательностями ку\u00ADпить G400, $5. abcdefghijklmnopé\xFF «цена»")
	f.Add("thirtytwolettersmakethelongestok thirtythreelettersareonetoomanyxx")
	f.Fuzz(func(t *testing.T, s string) {
		s = s[:min(len(s), text.MaxText)]
		var want []string
		var splitter text.Splitter
		splitter.Split([]byte(s))
		for i := 0; i < len(splitter.Bounds); i += 2 {
			word := splitter.Folded[splitter.Bounds[i]:splitter.Bounds[i+1]]
			switch {
			case len(word) == 1 && !unicode.IsLetter(rune(word[0])):
			case utf8.RuneCount(word) > maxWordLetters:
				want = append(want, "")
			default:
				want = append(want, text.Stem(string(word)))
			}
		}
		r := NewReader(newDictionary(t, nil))
		for range 2 {
			require.Equal(t, want, stemsOf(r, s))
		}
	})
}
