package identity

import (
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

// maxBrand is the length in bytes of the longest text that is taken for a brand.
const maxBrand = 60

// Brands adds the candidates for the brand of the named product.
func (f *Finder) Brands(l *rank.List, name string) {
	s := f.sheet
	f.focus(name)
	for p, isOwn := range f.products() {
		f.addMarkup(p.Brand, "markup", isOwn)
		f.addMarkup(p.Manufacturer, "markup-maker", isOwn)
	}
	f.pool.add(s.Meta("product:brand"), "meta")
	f.pool.add(s.Meta("og:brand"), "meta")
	f.addShownBrands()
	isStated := len(f.pool.candidates) > 0
	f.addBrandsInName()
	f.addSiteNames()

	f.pool.list(l, func(c *candidate) {
		// A word of a longer name, as "Sleep" is of "Sleep Number", is not that name.
		isCut := slices.ContainsFunc(f.pool.candidates, func(other candidate) bool {
			return len(other.key) > len(c.key) && strings.HasPrefix(other.key, c.key) && strings.Contains(f.host, other.key)
		})
		isSite := f.isSite(c.key) && !isCut
		l.If("part-of-site-name", isCut)
		l.If("is-site-and-in-name", isSite && strings.Contains(f.bareName, c.key))
		l.Set("recurs", f.recurrence(c))
		l.If("starts-name", strings.HasPrefix(f.bareName, c.key))
		l.If("in-name", strings.Contains(f.bareName, c.key))
		l.If("is-name", c.key == f.bareName)
		l.If("in-title", strings.Contains(f.title, c.key))
		l.If("in-url", strings.Contains(f.path, c.key))
		l.If("is-site", isSite)
		l.If("is-site-and-none-stated", isSite && !isStated)
		l.If("known-brand", phrase.Brands().AtStart(c.value).To == len(c.value))
		l.If("is-domain", slices.Contains(f.hostLabels, c.key))
		l.If("starts-name-and-none-stated", !isStated && strings.HasPrefix(f.name, c.value))
		l.If("capitals", isCapitals(c.value) && !isCapitals(f.name))
		l.If("one-letter", len(c.key) == 1)
		l.If("has-digits", digitCount(c.value) > 0)
		l.If("many-words", wordCount(c.value) > 3)
	})
}

func (f *Finder) addShownBrands() {
	s := f.sheet
	for _, d := range f.labelled {
		switch {
		case len(d.value) > maxBrand:
		case d.labels&brandLabel != 0 && d.isSetOff:
			f.addShown(d.value, "labelled", d.run)
		case d.labels&makerLabel != 0 && d.isSetOff:
			f.addShown(d.value, "labelled-maker", d.run)
		case d.labels&byLabel != 0 && f.isNearName(int(s.Runs[d.run].Line)):
			f.pool.add(d.value, "after-by")
		}
	}
	for _, run := range f.marked {
		if s.Runs[run].Near&sheet.Brand != 0 && len(s.Run(run)) <= maxBrand {
			f.addShown(f.markedValue(run), "brand-class", run)
		}
	}
}

// addBrandsInName adds the name's first words, and those of its parts that are known brands or stand alone elsewhere.
func (f *Finder) addBrandsInName() {
	s := f.sheet
	first, rest, _ := strings.Cut(f.name, " ")
	f.pool.add(trimMarks(first), "first-word")
	if second, _, ok := strings.Cut(rest, " "); ok {
		f.pool.add(trimMarks(f.name[:len(first)+1+len(second)]), "first-two-words")
	}
	isFirst := true
	for match := range phrase.Brands().All(f.name) {
		f.pool.add(f.name[match.From:match.To], "known-in-name").note("first-known", isFirst)
		isFirst = false
	}
	for _, step := range f.crumbs {
		if strings.Contains(f.bareName, phrase.Bare(step.text)) {
			f.pool.add(step.text, "crumb")
		}
	}
	if f.nameLine < 0 {
		return
	}
	above, below := s.Lines[max(f.nameLine-2, 0)], s.Lines[min(f.nameLine+2, len(s.Lines)-1)]
	for run := int(above.FirstRun); run < min(int(below.EndRun), int(above.FirstRun)+maxDetails); run++ {
		text := s.Run(run)
		if s.Runs[run].Context&(sheet.Link|sheet.Breadcrumb) == sheet.Link && len(text) <= maxBrand && strings.Contains(f.title, phrase.Bare(text)) {
			f.pool.add(text, "link-by-name")
		}
	}
}

// addSiteNames adds those of the shop, which may sell its own brand, and the title's other parts.
func (f *Finder) addSiteNames() {
	f.pool.add(f.sheet.Meta("og:site_name"), "site-name")
	f.pool.add(f.sheet.Publisher, "publisher")
	for _, part := range f.titleParts {
		if len(part) <= maxBrand && !strings.Contains(part, f.name) {
			f.pool.add(part, "title-part")
		}
	}
	for _, text := range [...]string{f.sheet.Title, f.sheet.Meta("og:site_name"), f.sheet.Meta("description")} {
		f.pool.add(f.domainIn(text), "domain-in-words")
	}
	for match := range phrase.Brands().All(f.sheet.Title) {
		f.pool.add(f.sheet.Title[match.From:match.To], "known-in-title")
	}
}

// recurrence says how often a candidate is written in the text after the product's name, from 0 to 1.
func (f *Finder) recurrence(c *candidate) float64 {
	const reach, often = 6 << 10, 4
	if f.nameLine < 0 {
		return 0
	}
	text := f.sheet.Text[f.sheet.Lines[f.nameLine].To:]
	return float64(min(strings.Count(text[:min(len(text), reach)], c.value), often)) / often
}
