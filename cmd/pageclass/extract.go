package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/pageclass"
)

type extractCommand struct {
	factFlags
	filterFlags
}

// factFlags are those of every command that seeks a product's facts.
type factFlags struct {
	classifierFlags
	Kind soughtKind `group:"Input" placeholder:"KIND" help:"Seek the facts of this kind on all pages, whatever their own: product for an offer, single or software for a review."`
}

func (f *factFlags) withKind(p crawl.Page) crawl.Page {
	p.Kind = pageclass.Kind(f.Kind)
	return p
}

var extractFormat = rowFormat[crawl.ExtractRow]{
	fields:     extractFields,
	outcome:    func(row crawl.ExtractRow) crawl.Row { return row.Row },
	writeJSON:  crawl.ExtractRow.WriteJSON,
	writeTable: writeFacts,
}

func (c *extractCommand) Run(s streams) error {
	if c.Kind != "" && c.Unsure > 0 {
		return usageError{errors.New("--kind has no effect with --unsure")}
	}
	return extractFormat.filter(s, &c.classifierFlags, &c.filterFlags, func(p crawl.Page, classifier *pageclass.Classifier) crawl.ExtractRow {
		return c.withKind(p).Extract(classifier)
	})
}

// writeFacts writes the line of classify, and beneath it a line for each fact that was found.
func writeFacts(row crawl.ExtractRow, w io.Writer) error {
	if err := writeTableLine(row.Row, w); err != nil {
		return err
	}
	var p pageclass.Product
	if row.Product != nil {
		p = *row.Product
	}
	var rating string
	if p.Rating != (pageclass.Rating{}) {
		rating = fmt.Sprintf("%g/%g", p.Rating.Value, p.Rating.Best)
	}
	var lines []byte
	for _, fact := range []struct{ name, value string }{
		{"title", row.Title}, {"canonical", row.Canonical},
		{"name", p.Name}, {"brand", p.Brand}, {"category", p.Category},
		{"price", strings.TrimSpace(p.Price + " " + p.Currency)}, {"availability", string(p.Availability)},
		{"sku", p.SKU}, {"gtin", p.GTIN}, {"rating", rating},
	} {
		if fact.value != "" {
			lines = fmt.Appendf(lines, "  %-12s  %s\n", fact.name, text.Printable(fact.value))
		}
	}
	_, err := w.Write(lines)
	return err
}
