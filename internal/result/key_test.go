package result_test

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"

	"github.com/pageclass/pageclass/internal/result"
)

func TestSpellingsOfOneProductMeet(t *testing.T) {
	for want, products := range map[string][]result.Product{
		"quillonh2": {
			{Name: "Quillon H2 Wireless Headphones, Black"},
			{Name: "Quillon H2 Wireless Headphones, Black", Brand: "Quillon"},
			{Name: "Quillon H-2"},
			{Name: "H2", Brand: "Quillon"},
			{Name: "H2", Brand: "Quillon Co., Ltd."},
			{Name: "QUILLON™ Ｈ２ – folds flat", Brand: "Quillon Audio"},
			{Name: "Quillon H2 (1,5 kg, boxed)"},
			{Name: "Quillon H2 4/128 GB"},
			{Name: `Quillon H2 23.8" IPS`},
			{Name: "Беспроводные наушники Quillon H2 чёрные", Brand: "Quillon"},
		},
		"quillonh2plus": {{Name: "Quillon H2+"}, {Name: "Quillon H2 Plus Headphones"}},
		"tarnwickbrule": {{Name: `Tarn-Wick "Brûlé"`, Brand: "Tarnwick"}, {Name: "brule", Brand: "Tarn Wick"}},
		"":              {{}, {Brand: "Quillon"}, {Name: " – ", Brand: "Quillon"}},
	} {
		for _, p := range products {
			assert.Equal(t, want, p.Key(), "%+v", p)
		}
	}
}

func TestDifferentProductsStayApart(t *testing.T) {
	seen := map[string]string{result.Product{Name: "H2", Brand: "Tarnwick"}.Key(): "another brand's H2"}
	for _, name := range []string{
		"H2", "H3", "H2 Pro", "H2, Pro Max", "H2+", "H2 (2nd Gen)", "H2 5G", "H21", "H2.1", "H2 1",
		"H2 Headphones Case", "Case for Quillon H2", "Phone 2", "Tablet 2", "Aria Mouse", "Aria Keyboard",
		"2019 Roadster, Touring", "2019 Roadster, Sport", "500 ml Flask, Tall", "500 ml Flask, Wide", "バス", "パス",
	} {
		key := result.Product{Name: name, Brand: "Quillon"}.Key()
		assert.NotContains(t, seen, key, name)
		seen[key] = name
	}
}

func FuzzKey(f *testing.F) {
	f.Add(`Quillon H-2, 1.5" Black`, "Quillon Audio Inc.")
	f.Fuzz(func(t *testing.T, name, brand string) {
		key := result.Product{Name: name, Brand: brand}.Key()
		assert.True(t, utf8.ValidString(key))
		assert.NotRegexp(t, `[\pC\pZ]`, key)
	})
}
