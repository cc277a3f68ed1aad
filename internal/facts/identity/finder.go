// Package identity finds the candidates for what a product page sells: its name, brand, category, SKU and GTIN.
package identity

import (
	"iter"
	"strings"

	"github.com/pageclass/pageclass/internal/markup"
	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/sheet"
)

// elsewhere is the contexts of text that is not about the page's own product.
const elsewhere = sheet.Furniture | sheet.Card | sheet.Comments | sheet.Popup | sheet.Option

// The product's part of the page, and the part right by its name, in lines from the name.
const (
	linesBefore, linesAfter         = 15, 400
	nearLinesBefore, nearLinesAfter = 4, 12
)

// maxProducts is how many of the products in markup are read.
const maxProducts = 6

// Finder lists the candidates on one page after another. The zero value is ready for Reset.
type Finder struct {
	sheet *sheet.Sheet
	pool  pool
	// These are bare, as the keys of candidates are.
	title, host, path, siteName string
	titleParts                  []string
	hostLabels                  []string

	// The rest depend on the product's name, and are set by focus.
	isFocused      bool
	name, bareName string
	nameLine       int // or -1
	main           *markup.Product
	labelled       []labelled
	marked         []int // the runs that are named as a brand, a code or a category
	crumbs         []crumb
}

// Reset starts a page.
func (f *Finder) Reset(s *sheet.Sheet) {
	f.sheet, f.isFocused = s, false
	f.title, f.titleParts = phrase.Bare(s.Title), sheet.TitleParts(s.Title)
	host := s.Host()
	_, path, _ := strings.Cut(s.URL, host)
	f.host, f.path = phrase.Bare(host), phrase.Bare(path[:min(len(path), maxValue)])
	f.hostLabels = f.hostLabels[:0]
	for label := range strings.SplitSeq(host, ".") {
		f.hostLabels = append(f.hostLabels, phrase.Bare(label))
	}
	f.siteName = phrase.Bare(s.Meta("og:site_name"))
}

// focus starts a field, and reads the page around the product's name unless the last field has done so.
func (f *Finder) focus(name string) {
	f.pool.reset()
	if f.isFocused && f.name == name {
		return
	}
	f.isFocused, f.name, f.bareName = true, name, phrase.Bare(name)
	f.nameLine, f.main = f.sheet.LineOf(name), f.sheet.MainProduct(name)
	f.readDetails()
	f.readCrumbs()
}

// products returns the page's own product in markup, with true, and then a few others that are in no list.
func (f *Finder) products() iter.Seq2[*markup.Product, bool] {
	return func(yield func(*markup.Product, bool) bool) {
		if f.main != nil && !yield(f.main, true) {
			return
		}
		for i := range min(len(f.sheet.Products), maxProducts) {
			p := &f.sheet.Products[i]
			if p != f.main && !p.Listed && !yield(p, p.Name == "" || phrase.Bare(p.Name) == f.bareName) {
				return
			}
		}
	}
}

// addMarkup adds a value of one of the products.
func (f *Finder) addMarkup(value, source string, isOwn bool) *candidate {
	if !isOwn {
		source = "markup-of-other-product"
	}
	return f.pool.add(value, source)
}

// addShown adds a value that stands in a run, with what its place says.
func (f *Finder) addShown(value, source string, run int) *candidate {
	r := f.sheet.Runs[run]
	c := f.pool.add(value, source)
	c.note("near-name", f.isNearName(int(r.Line)))
	c.note("hidden", r.Context&sheet.Hidden != 0)
	return c
}

func (f *Finder) isNearName(line int) bool {
	return f.nameLine >= 0 && f.nameLine-nearLinesBefore <= line && line <= f.nameLine+nearLinesAfter
}
