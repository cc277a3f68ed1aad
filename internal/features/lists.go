package features

import (
	"embed"
	"fmt"
	"maps"

	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
)

//go:embed lists/*.txt
var listFiles embed.FS

// BuiltInLists returns the word lists that training starts from. Serving uses those in its model.
func BuiltInLists() (model.Lists, error) {
	files, err := listFiles.ReadDir("lists")
	if err != nil {
		return nil, err
	}
	all := model.Lists{}
	for _, file := range files {
		f, err := listFiles.Open("lists/" + file.Name())
		if err != nil {
			return nil, err
		}
		lists, err := model.ReadLists(f)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name(), err)
		}
		maps.Copy(all, lists)
	}
	return all, nil
}

// The lists that steer extraction, as marks on their tokens.
const (
	markBuy = terms.FirstListMark << iota
	markCurrency
	markFurniture
	markComments
	markCart
	markPrice
	markButton
)

var listMarks = map[string]terms.Marks{
	"buy":              markBuy,
	"currency":         markCurrency,
	"markup-furniture": markFurniture,
	"markup-comments":  markComments,
	"markup-cart":      markCart,
	"markup-price":     markPrice,
	"markup-button":    markButton,
}

func marksOf(tokens []terms.Token) (marks terms.Marks) {
	for _, token := range tokens {
		marks |= token.Marks
	}
	return marks
}
