package terms

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pageclass/pageclass/internal/scan"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

// Few letters, so that words share stems, and phrases turn up in the text.
var anyWord = rapid.StringMatching(`[abK]{1,2}(s|ing|ed)?|[кОт]{1,2}(а|ами|ый)?|[a-zéß]{3,40}|[а-яё]{3,40}|[一-十]{1,3}|the|для|20[0-9]{2}|[$€.!?]`)

func TestLexiconReadsAsItsDictionary(t *testing.T) {
	phrase := rapid.Map(rapid.SliceOfN(anyWord, 1, 3), func(words []string) string { return strings.Join(words, " ") })
	listName := rapid.SampledFrom([]string{"brand", "buy", "currency", "markup-cart", "own"})
	for seed := range 50 {
		lists := model.Lists(rapid.MapOf(listName, rapid.SliceOf(phrase)).Example(seed))
		sample := strings.Join(slices.Concat(rapid.SliceOfN(anyWord, 50, 300).Example(seed), lists["own"], lists["markup-cart"]), " ")
		read := func(v Vocabulary) ([]Token, Marks) {
			r := NewReader(v)
			r.Grammar = true
			tokens := slices.Clone(r.Split([]byte(sample)))
			first := min(len(tokens), MaxIdentifiers)
			hints := v.hints(batch{r.hashes[:first], r.Folded, r.Bounds, false})
			return r.AppendGrams(r.AppendPhrases(tokens, tokens), tokens, 3), hints
		}
		d := newDictionary(t, lists)
		want, wantHints := read(d)
		named := d.Find([]byte("type:offer"))

		l, err := d.Lexicon(nil)
		require.NoError(t, err)
		got, gotHints := read(l)
		require.Equal(t, want, got, "seed %d", seed)
		require.Equal(t, wantHints, gotHints, "seed %d", seed)
		require.Equal(t, named, l.Find([]byte("type:offer")))
		require.Zero(t, l.Find([]byte("type:other")))
		for _, token := range want {
			require.Equal(t, d.Name(token.ID()), l.Name(token.ID()))
			require.Equal(t, d.Term(token.ID()), l.Term(token.ID()))
		}
	}
}

func TestLikelyWordsGetTheTermOfTheirStem(t *testing.T) {
	word := rapid.StringMatching(`[a-z]{3,12}|[а-я]{3,12}`)
	for seed := range 20 {
		stems := rapid.SliceOfN(rapid.Map(word, text.Stem), 20, 50).Example(seed)
		l, err := newDictionary(t, nil, stems...).Lexicon(nil)
		require.NoError(t, err)
		r := NewReader(l)
		for _, stem := range stems {
			for likely := range text.LikelyWords(stem) {
				if got := stemsOf(r, likely)[0]; got != "" || text.Stem(likely) == stem {
					require.Equal(t, text.Stem(likely), got, "%s, seed %d", likely, seed)
				}
			}
		}
	}
}

func TestLexiconKnowsGivenAndLikelyWordsOnly(t *testing.T) {
	l, err := newDictionary(t, nil, "review", "batteri", "чайник").Lexicon(map[string][]string{"чайник": {"чайникою"}})
	require.NoError(t, err)
	assert.Equal(t,
		[]string{"review", "batteri", "чайник", "чайник", "", ""},
		stemsOf(NewReader(l), "Reviewing battery чайниками чайникою reviewfulness toaster"))
}

func TestTableFindsEveryKeyAndNoOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{0, 1, 2, 5, 6, 100, 20_000} {
		entries, hashes := make([]entry, size), make([]uint64, size)
		for i := range entries {
			hashes[i] = random.Uint64()
			entries[i] = entry{hashes[i], 1 + random.Uint32N(maxValue)}
		}
		table, slots := newTable(slices.Clone(entries)), make([]uint32, size)
		table.GetAll(slots, hashes)
		for i, e := range entries {
			require.Equal(t, e.value, table.Get(e.hash))
			require.Equal(t, e.value, slots[i])
			require.Zero(t, table.Get(e.hash^1<<random.IntN(64-scan.ValueBits)), "a hash that differs in one of the bits kept")
		}
		for range 10_000 {
			require.Zero(t, table.Get(random.Uint64()))
		}
	}
}

func TestTableKeepsTheLowestValueOfAHash(t *testing.T) {
	table := newTable([]entry{{7, maxValue}, {7, 3}, {8, maxValue}})
	assert.Equal(t, []uint32{3, maxValue}, []uint32{table.Get(7), table.Get(8)})
}
