// Command productsearch crawls a site with colly, indexes it with Bleve, and
// answers a product query with the shops and the reviews apart, and each
// product on sale with its prices and its reviews beneath it.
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
	return answer(out, index, query)
}

type document struct {
	Title string `json:"title"`
	Text  string `json:"text"`
	bleveclass.Fields
	bleveclass.Facts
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
	bleveclass.AddFactsTo(page)
	mapping := bleve.NewIndexMapping()
	mapping.DefaultMapping = page
	return bleve.New(folder, mapping)
}
