package counts

import (
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/terms"
)

// idiomList names the phrases whose words mislead on their own, as in "law review".
const idiomList = "snippet-idiom"

// joinIdioms replaces the words of each idiom, in place, with one token that has its lists and no term.
func (x *SnippetCounter) joinIdioms(tokens []terms.Token) []terms.Token {
	joined := tokens[:0]
	for len(tokens) > 0 {
		token, words := x.firstUnit(tokens)
		joined, tokens = append(joined, token), tokens[words:]
	}
	return joined
}

// firstUnit returns the idiom that starts tokens, or else the first token, and how many tokens that is.
func (x *SnippetCounter) firstUnit(tokens []terms.Token) (unit terms.Token, words int) {
	if !tokens[0].Has(terms.StartsPhrase) {
		return tokens[0], 1
	}
	index := x.vocabulary.Index()
	isIdiom := func(l terms.Listing) bool { return index.ListNames[l.List()] == idiomList && l.HoldsIn(x.language) }
	x.joined = x.reader.AppendPhrasesAtStart(x.joined[:0], tokens)
	for _, phrase := range slices.Backward(x.joined) {
		if slices.ContainsFunc(index.ListsOf(phrase.Sense()), isIdiom) {
			termless := phrase &^ terms.TokenOf(phrase.ID())
			return termless, 1 + strings.Count(x.vocabulary.Name(phrase.ID()), " ")
		}
	}
	return tokens[0], 1
}
