package text

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pageclass/pageclass/internal/testpages"
)

func checkRoots(t *testing.T, word string) {
	t.Helper()
	lengths, ok := RootLengths([]byte(word))
	stem := Stem(word)
	roots := slices.Collect(StemRoots(stem))
	for ; lengths != 0; lengths &= lengths - 1 {
		if prefix := word[:bits.TrailingZeros64(lengths)]; prefix == stem || prefix != word && slices.Contains(roots, prefix) {
			return
		}
	}
	if ok {
		t.Errorf("%s shares no root with its stem %s", word, stem)
	}
}

func checkWords(t *testing.T, text []byte, seen map[string]bool) {
	t.Helper()
	for kind, start, end := Scan(text, 0); kind != None; kind, start, end = Scan(text, end) {
		if kind == Word && !seen[string(text[start:end])] {
			seen[string(text[start:end])] = true
			checkRoots(t, string(AppendFolded(nil, text[start:end])))
		}
	}
}

// The suffixes are those of Snowball's descriptions, piled up as no real word has them.
func TestRootsOfMadeUpWords(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, language := range [][2]string{{
		`hop hopp gener commun sky cr ab relat analog fizz luxuri t y`,
		`s sses ied ies us ss eed eedly ed edly ing ingly y tional enci anci abli entli izer ization ational ation ator alism
		aliti alli fulness ousli ousness iveness iviti biliti bli ogi fulli lessli li alize icate iciti ical ful ness ative al ance
		ence er ic able ible ant ement ment ent ism ate iti ous ive ize ion e l at bl iz ly ity ency ably bility ally t enc anc abl`,
	}, {
		`бег красив длин чита а вз деятельн`,
		strings.Join(russianEndings, " ") + ` вшись ившись ывшись а я`,
	}} {
		starts, suffixes := strings.Fields(language[0]), strings.Fields(language[1])
		for range 100_000 {
			word := starts[random.IntN(len(starts))]
			for range random.IntN(6) {
				word += suffixes[random.IntN(len(suffixes))]
			}
			checkRoots(t, word)
		}
	}
}

func TestRootsOfCorpusWords(t *testing.T) {
	seen := map[string]bool{}
	for _, p := range testpages.Corpus(t, "train.jsonl", "dev.jsonl") {
		checkWords(t, p.HTML, seen)
	}
}

func FuzzRoots(f *testing.F) {
	f.Add("skies dying idly gently news hopping relational possibilities красивейшими длинный ейш")
	f.Fuzz(func(t *testing.T, s string) { checkWords(t, []byte(s), map[string]bool{}) })
}
