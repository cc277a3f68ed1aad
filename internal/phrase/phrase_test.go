package phrase

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMatches(t *testing.T) {
	const in, out Lists = 1, 2
	m := Embedded("[in]\nin stock, lieferbar*\n[in zh]\n有货\n[out]\nnot in stock, нет в наличии, 没有货\n", "in", "out")()
	for text, want := range map[string]Lists{
		"3 IN STOCK!": in, "Not in stock": out, "in stockings": 0, "within stock": 0, "Нет в наличии": out,
		"现在有货了": in, "现在没有货": out, "lieferbare Ware, not in stock": in | out, "\xff": 0,
	} {
		assert.Equal(t, want, m.In(text), text)
	}
	assert.Equal(t, []Match{{7, 17, in}}, slices.Collect(m.All("sofort Lieferbare Ware")))
}

func TestUnknownListIsRefused(t *testing.T) {
	assert.Panics(t, func() { Embedded("[typo]\nword\n", "in")() })
}

func TestBrands(t *testing.T) { assert.Equal(t, len("Nikon"), Brands().AtStart("Nikon Z6").To) }

func TestBare(t *testing.T) {
	assert.Equal(t, "quillonh2чайник", Bare("Quillon H-2, «Чайник»"))
}
