package text

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStem(t *testing.T) {
	for want, words := range map[string][]string{
		"жестк":  {"жёсткий", "ЖЕСТКИЙ", "же\u0308сткая", "же\u0301стким", "жест\u200Bкии\u0306"},
		"review": {"Reviews", "REVIEWED", "re\u00ADviewing"},
		"größe":  {"Größe"},
	} {
		for _, word := range words {
			assert.Equal(t, want, Stem(split(new(Splitter), word)[0]), word)
		}
	}
}

func TestLanguage(t *testing.T) {
	for sample, want := range map[string]string{
		"This is the best kettle that you can buy":                     "en",
		"Kettles Toasters Blenders Sale":                               "en",
		"Смартфон Samsung Galaxy Ultra и чехол для него":               "ru",
		"Це найкращий чайник, який можна купити в нашому місті":        "uk",
		"Това е най-добрата кана, която може да се купи във града":     "bg",
		"Das ist der beste Wasserkocher, den man auf dem Markt findet": "de",
		"これは 市場で 最高の やかんです":                                            "ja",
		"12 34": "",
	} {
		var s Splitter
		var evidence Evidence
		words := split(&s, sample)
		evidence.AddLetters(&s.Letters)
		for _, word := range words {
			for telltale, set := range Telltales() {
				if word == telltale {
					evidence.AddTelltales(set, 1)
				}
			}
		}
		assert.Equal(t, LanguageOf(want), evidence.Language(), sample)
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
