package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/query"

	"github.com/pageclass/pageclass/integrations/search/bleveclass"
	"github.com/pageclass/pageclass/pageclass"
)

// answer writes the shops that match, product by product, and then the reviews that match.
// All text of a page is quoted, which keeps it from sending control codes to the terminal.
func answer(out io.Writer, index bleve.Index, words string) error {
	shops, err := find(index, pageclass.Shop, inAnyLanguage(words))
	if err != nil {
		return err
	}
	text := fmt.Appendf(nil, "To buy (%d)\n", shops.Total)
	for _, offers := range byProduct(shops.Hits) {
		key := stored(offers[0], "product_key")
		if key == "" {
			text = appendPages(text, "  ", offers)
			continue
		}
		reviews, err := find(index, pageclass.Review, bleveclass.About(key))
		if err != nil {
			return err
		}
		text = fmt.Appendf(text, "  %q\n", stored(offers[0], "product_name"))
		text = appendPages(text, "    offer  ", offers)
		text = appendPages(text, "    review ", reviews.Hits)
	}
	reviews, err := find(index, pageclass.Review, inAnyLanguage(words))
	if err != nil {
		return err
	}
	text = fmt.Appendf(text, "To find out (%d)\n", reviews.Total)
	_, err = out.Write(appendPages(text, "  ", reviews.Hits))
	return err
}

func inAnyLanguage(words string) query.Query {
	either := bleve.NewDisjunctionQuery()
	for _, language := range languages {
		match := bleve.NewMatchQuery(searchable(words))
		match.SetField(language)
		match.Analyzer = language
		either.AddQuery(match)
	}
	return either
}

func find(index bleve.Index, label pageclass.Label, q query.Query) (*bleve.SearchResult, error) {
	request := bleve.NewSearchRequest(bleveclass.Only(label, q))
	request.Fields = []string{"*"}
	return index.Search(request)
}

// byProduct groups pages by their key, in the order of each group's best. A page with no key stands alone.
func byProduct(pages search.DocumentMatchCollection) (groups []search.DocumentMatchCollection) {
	for _, page := range pages {
		key := stored(page, "product_key")
		i := slices.IndexFunc(groups, func(g search.DocumentMatchCollection) bool { return stored(g[0], "product_key") == key })
		if key == "" || i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], page)
	}
	return groups
}

func appendPages(text []byte, prefix string, pages search.DocumentMatchCollection) []byte {
	for _, page := range pages {
		text = fmt.Appendf(text, "%s%.2f %q %q", prefix, page.Fields[stored(page, "class")+"_probability"], page.ID, stored(page, "title"))
		for _, field := range []string{"product_price", "product_currency", "product_availability"} { // a decimal and two codes
			if value := stored(page, field); value != "" {
				text = fmt.Appendf(text, " %s", value)
			}
		}
		if rating, ok := page.Fields["product_rating"].(float64); ok {
			text = fmt.Appendf(text, " rated %.0f%%", 100*rating)
		}
		text = append(text, '\n')
	}
	return text
}

func stored(page *search.DocumentMatch, field string) string {
	text, _ := page.Fields[field].(string)
	return text
}
