// Command productsearch crawls a site with colly, indexes it with Bleve, and
// answers a product query with the shops and the reviews apart.
//
//	productsearch [-index DIR] [-site URL] [-pages N] [QUERY...]
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/lang/ru"
	"golang.org/x/text/unicode/norm"

	"github.com/pageclass/pageclass/integrations/search/bleveclass"
	"github.com/pageclass/pageclass/pageclass"
)

func main() {
	log.SetFlags(0)
	folder := flag.String("index", "pages.bleve", "the index, made if it is not there")
	start := flag.String("site", "", "crawl this site into the index first")
	pages := flag.Int("pages", 200, "the most pages to fetch")
	flag.Parse()
	if *start == "" && flag.NArg() == 0 || *pages < 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(os.Stdout, *folder, site{*start, *pages, http.DefaultTransport}, strings.Join(flag.Args(), " ")); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, folder string, s site, query string) (err error) {
	index, err := bleve.Open(folder)
	if errors.Is(err, bleve.ErrorIndexPathDoesNotExist) && s.start != "" {
		index, err = newIndex(folder)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", folder, err)
	}
	defer func() { err = errors.Join(err, index.Close()) }()
	if s.start != "" {
		if err := s.crawlInto(index); err != nil {
			return err
		}
	}
	if query == "" {
		return nil
	}
	return errors.Join(search(out, index, "To buy", pageclass.Shop, query), search(out, index, "To find out", pageclass.Review, query))
}

type document struct {
	Title string `json:"title"`
	Text  string `json:"text"`
	bleveclass.Fields
}

// languages are the analyzers, and also the names of the fields that the text is indexed in.
var languages = []string{en.AnalyzerName, ru.AnalyzerName}

var withoutYo = strings.NewReplacer("ё", "е", "Ё", "Е")

// searchable gives pages and queries one spelling. Russian writes ё or е at will, and Bleve's analyzer tells them apart.
func searchable(text string) string { return withoutYo.Replace(norm.NFC.String(text)) }

func newIndex(folder string) (bleve.Index, error) {
	page := bleve.NewDocumentStaticMapping()
	page.AddFieldMappingsAt("title", bleve.NewTextFieldMapping())
	for _, language := range languages {
		text := bleve.NewTextFieldMapping()
		text.Name, text.Analyzer, text.Store, text.IncludeInAll = language, language, false, false
		page.AddFieldMappingsAt("text", text)
	}
	bleveclass.AddTo(page)
	mapping := bleve.NewIndexMapping()
	mapping.DefaultMapping = page
	return bleve.New(folder, mapping)
}

func search(out io.Writer, index bleve.Index, heading string, label pageclass.Label, words string) error {
	anyLanguage := bleve.NewDisjunctionQuery()
	for _, language := range languages {
		match := bleve.NewMatchQuery(searchable(words))
		match.SetField(language)
		match.Analyzer = language
		anyLanguage.AddQuery(match)
	}
	request := bleve.NewSearchRequest(bleveclass.Only(label, anyLanguage))
	request.Fields = []string{"title", label.String() + "_probability"}
	found, err := index.Search(request)
	if err != nil {
		return err
	}
	text := fmt.Appendf(nil, "%s (%d)\n", heading, found.Total)
	for _, hit := range found.Hits {
		// %q keeps a page's text from sending control codes to the terminal.
		text = fmt.Appendf(text, "  %.2f %q %q\n", hit.Fields[request.Fields[1]], hit.ID, hit.Fields["title"])
	}
	_, err = out.Write(text)
	return err
}
