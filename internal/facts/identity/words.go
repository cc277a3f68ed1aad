package identity

import (
	_ "embed"

	"github.com/pageclass/pageclass/internal/phrase"
)

//go:embed words.txt
var wordsFile string

var words = phrase.Embedded(wordsFile, "brand", "maker", "by", "category", "sku", "code", "part", "gtin", "root", "back", "blank")

// The lists of words.txt.
const (
	brandLabel phrase.Lists = 1 << iota
	makerLabel
	byLabel
	categoryLabel
	skuLabel
	codeLabel // often of a SKU, but also of other things
	partLabel // the maker's number
	gtinLabel
	rootWord
	backWord
	blankWord

	anyLabel = rootWord - 1
)

// isListed tells whether the whole of a text is an entry of one of the lists.
func isListed(text string, lists phrase.Lists) bool {
	match := words().AtStart(text)
	return match.Lists&lists != 0 && trimMarks(text[match.To:]) == ""
}
