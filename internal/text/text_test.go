package text

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func tokens(s string) (all []string) {
	for i := 0; ; {
		kind, start, end := Scan([]byte(s), i)
		if kind == None {
			return all
		}
		all, i = append(all, s[start:end]), end
	}
}

func TestScan(t *testing.T) {
	assert.Equal(t,
		[]string{"Цена", "1", "299,90", "₽", ".", "G", "400", "don", "t", "ку\u00ADпить", "a", "\xFF", "b", "größe"},
		tokens("Цена:\u00A01 299,90₽. G400 don't — ку\u00ADпить a\xFFb größe"))
}

// FuzzWordEnd holds the sixteen-byte path to the definition of a word.
func FuzzWordEnd(f *testing.F) {
	for _, seed := range []string{"abcdefgh[ijk", "ABCXYZ@`{ tail    ", "приветствую вас", "mixedсмесьé\u00ADx   ", "яяяя\xD0        "} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		want := 0
		for want < len(s) {
			r, size := utf8.DecodeRuneInString(s[want:])
			if !unicode.IsLetter(r) && !invisible(r) {
				break
			}
			want += size
		}
		require.Equal(t, want, wordEnd([]byte(s), 0))
	})
}

func TestStem(t *testing.T) {
	for want, words := range map[string][]string{
		"жестк":  {"жёсткий", "ЖЕСТКИЙ", "же\u0308сткая", "же\u0301стким", "жест\u200Bкии\u0306"},
		"review": {"Reviews", "REVIEWED", "re\u00ADviewing"},
		"größe":  {"Größe"},
	} {
		for _, word := range words {
			assert.Equal(t, want, Stem(string(AppendFolded(nil, []byte(word)))), word)
		}
	}
}

func TestLanguage(t *testing.T) {
	for sample, want := range map[string]Language{
		"This is the best kettle that you can buy":                     English,
		"Kettles Toasters Blenders Sale":                               English,
		"Смартфон Samsung Galaxy Ultra и чехол для него":               Russian,
		"Це найкращий чайник, який можна купити в нашому місті":        Foreign,
		"Това е най-добрата кана, която може да се купи във града":     Foreign,
		"Das ist der beste Wasserkocher, den man auf dem Markt findet": Foreign,
		"これは 市場で 最高の やかんです":                                            Foreign,
		"12 34": Undetermined,
	} {
		var tally Tally
		for _, word := range strings.FieldsFunc(sample, func(r rune) bool { return !unicode.IsLetter(r) }) {
			tally[ClueOf(AppendFolded(nil, []byte(word)))]++
		}
		assert.Equal(t, want, tally.Language(), sample)
	}
}

func TestURL(t *testing.T) {
	for address, want := range map[string][2]string{
		"https://user@WWW.Shop.example:8080/myCart/a%20b?id=1#top":   {"shop.example", "my Cart/a b id=1"},
		"shop.example/p?utm_source=review&fbclid=x&q=100%&amp;REF=1": {"shop.example", "p q=100%"},
		"//xn--80aairftm.xn--p1ai/%D1%86%D0%B5%D0%BD%D0%B0":          {"магазин.рф", "цена"},
		"localhost:8080/a": {"localhost", "a"},
	} {
		u := ParseURL([]byte(address))
		assert.Equal(t, want, [2]string{string(u.AppendHost(nil)), string(u.AppendWords(nil))}, address)
	}
	assert.Empty(t, LinkHost([]byte("/go?to=https://a.example/")))
	assert.Equal(t, "a.example", string(LinkHost([]byte("HTTP://www.a.example?x"))))
}
