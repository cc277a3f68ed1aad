package terms

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

// listedWords returns the words of s, each followed by the lists that it is on in a language.
func listedWords(v Vocabulary, s, lang string) string {
	r, index := NewReader(v), v.Index()
	var words []string
	for i, token := range r.Split([]byte(s)) {
		word := string(r.Folded[r.Bounds[2*i]:r.Bounds[2*i+1]])
		for _, on := range index.ListsOf(token.Sense()) {
			if on.HoldsIn(text.LanguageOf(lang)) {
				word += ":" + index.ListNames[on.List()]
			}
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestEntriesMatchAlikeInBothVocabularies(t *testing.T) {
	lists := model.Lists{
		"a":    {"versand*", "доставк*", "购物", "カート"},
		"b":    {"versandkosten*", "购物车", "カートに入れる"},
		"c":    {"versandart"},
		"d de": {"fazit", "testurteil*"},
	}
	tooLong := "versand" + strings.Repeat("x", maxWordLetters)
	for name, c := range map[string]struct{ lang, text, want string }{
		"prefix":              {"de", "Versand Versandes versan Rückversand", "versand:a versandes:a versan rückversand"},
		"Cyrillic prefix":     {"uk", "Доставкою", "доставкою:a"},
		"nested prefixes":     {"de", "Versandkostenfrei", "versandkostenfrei:a:b"},
		"prefix and word":     {"de", "Versandart", "versandart:a:c"},
		"prefix of long word": {"de", tooLong, tooLong + ":a"},
		"Chinese":             {"zh", "请加入购物车去购物", "请加 入 购物车:b 去 购物:a"},
		"Japanese":            {"ja", "今すぐカートに入れるカートへ", "今す ぐ カートに入れる:b カート:a へ"},
		"beside Latin":        {"zh", "app购物车app", "app 购物车:b app"},
		"own language":        {"de", "Fazit Testurteile", "fazit:d testurteile:d"},
		"another language":    {"fr", "Fazit Testurteile Versand", "fazit testurteile versand:a"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDictionary(t, lists)
			unmet, err := newDictionary(t, lists).Lexicon(nil)
			require.NoError(t, err)
			assert.Equal(t, c.want, listedWords(d, c.text, c.lang), "dictionary")
			assert.Equal(t, c.want, listedWords(unmet, c.text, c.lang), "lexicon that never met the words")
			met, err := d.Lexicon(nil)
			require.NoError(t, err)
			assert.Equal(t, c.want, listedWords(met, c.text, c.lang), "lexicon that met them")
		})
	}
}
