package identity

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

const (
	maxHeadlines = 5
	maxHeadings  = 6
	// fewWords is the share of its words below which a headline is unlike the title.
	fewWords = 0.35
)

// Names adds the candidates for the product's name.
func (f *Finder) Names(l *rank.List) {
	s := f.sheet
	f.pool.reset()
	f.addHeadlines()
	f.addMarkupNames()
	f.addTitle(s.Meta("og:title"), "og-title", "og-title-part")
	f.addTitle(s.Title, "title", "title-part")
	f.pool.add(s.Meta("twitter:title"), "twitter-title")
	for _, trail := range s.Trails[:min(len(s.Trails), maxTrails)] {
		if len(trail) > 0 {
			f.pool.add(trail[len(trail)-1], "last-crumb")
		}
	}
	f.addHeadings()

	ogTitle := phrase.Bare(s.Meta("og:title"))
	f.pool.list(l, func(c *candidate) {
		l.If("in-title", strings.Contains(f.title, c.key))
		l.If("in-og-title", strings.Contains(ogTitle, c.key))
		l.If("in-url", strings.Contains(f.path, c.key))
		l.Set("words-in-title", shareOfWords(c.value, f.title))
		l.If("is-site", f.isSite(c.key))
		l.If("holds-site", f.siteName != "" && strings.Contains(c.key, f.siteName))
		l.If("one-word", wordCount(c.value) == 1)
		l.Set("length", float64(min(len(c.key), 40))/40)
		l.If("most-sources", !slices.ContainsFunc(f.pool.candidates, func(other candidate) bool { return other.sources > c.sources }))
		l.If("holds-agreed-name", f.pool.hasBetter(c, func(key string) bool { return strings.Contains(c.key, key) }))
		l.If("part-of-headline", !slices.Contains(c.evidence, "h1") && slices.ContainsFunc(f.pool.candidates, func(other candidate) bool {
			return strings.Contains(other.key, c.key) && slices.Contains(other.evidence, "h1")
		}))
		l.If("has-bar", strings.Contains(c.value, "|"))
		l.If("cut-short", strings.HasSuffix(c.value, "...") || strings.HasSuffix(c.value, "…"))
	})
}

// addHeadlines adds the first h1 elements, and the parts of those that have several.
func (f *Finder) addHeadlines() {
	s := f.sheet
	headlines := s.Headlines[:min(len(s.Headlines), maxHeadlines)]
	for i, at := range headlines {
		line := s.Lines[at]
		c := f.pool.add(s.Line(at), "h1")
		c.note("first-h1", i == 0)
		c.note("h1-unlike-title", shareOfWords(c.value, f.title) < fewWords)
		continues := i > 0 && headlines[i-1] == at-1
		c.note("one-line-of-h1", continues || i+1 < len(headlines) && headlines[i+1] == at+1)
		f.noteLine(c, at)
		if continues {
			f.noteLine(f.pool.add(s.Line(at-1)+" "+s.Line(at), "h1-lines-joined"), at)
		}
		if line.EndRun-line.FirstRun > 1 {
			f.noteLine(f.pool.add(s.Run(f.longestRun(line)), "h1-longest-run"), at)
		}
	}
}

func (f *Finder) longestRun(line sheet.Line) int {
	longest := int(line.FirstRun)
	for run := longest + 1; run < int(line.EndRun); run++ {
		if len(f.sheet.Run(run)) > len(f.sheet.Run(longest)) {
			longest = run
		}
	}
	return longest
}

func (f *Finder) addMarkupNames() {
	isFirst := true
	for _, p := range f.sheet.Products[:min(len(f.sheet.Products), maxProducts)] {
		if p.Listed || p.Name == "" {
			continue
		}
		c := f.pool.add(p.Name, "markup")
		c.note("first-in-markup", isFirst)
		c.note("has-offer", len(p.Offers) > 0)
		isFirst = false
	}
}

// addTitle adds a title, its parts, and all of it but the last part, which is often the site's name.
func (f *Finder) addTitle(title, source, partSource string) {
	const maxParts = 4
	f.pool.add(title, source)
	parts := sheet.TitleParts(title)
	if len(parts) < 2 {
		return
	}
	for i, part := range parts[:min(len(parts), maxParts)] {
		f.pool.add(part, partSource).note("starts-title", i == 0)
	}
	if end := strings.LastIndex(title, parts[len(parts)-1]); end > 0 {
		f.pool.add(trimMarks(title[:end]), partSource).note("starts-title", true)
	}
}

// addHeadings adds the first lines that are named as a product's title, or are headings that the title repeats.
func (f *Finder) addHeadings() {
	const productTitle = sheet.Product | sheet.Title
	s, named, repeated := f.sheet, 0, 0
	for i, line := range s.Lines {
		if line.All&(sheet.Heading|sheet.Title) == 0 || line.Any&(sheet.H1|sheet.Link|sheet.Card|sheet.Furniture) != 0 {
			continue
		}
		if named < maxHeadings && s.Runs[line.FirstRun].Near&productTitle == productTitle {
			c := f.pool.add(s.Line(i), "product-title-class")
			c.note("first-product-title", named == 0)
			f.noteLine(c, i)
			named++
		} else if repeated < maxHeadings && strings.Contains(s.Title, s.Line(i)) {
			f.noteLine(f.pool.add(s.Line(i), "heading-in-title"), i)
			repeated++
		}
	}
}

// noteLine records the context of a line that shows a name.
func (f *Finder) noteLine(c *candidate, at int) {
	lines := f.sheet.Lines
	context := lines[at].All
	c.note("in-product", context&sheet.Product != 0)
	c.note("elsewhere", context&elsewhere != 0)
	c.note("link", context&sheet.Link != 0)
	for _, line := range lines[at:min(at+nearLinesAfter, len(lines))] {
		c.note("before-price", line.Any&(sheet.Price|sheet.Buy) != 0)
	}
}

// shareOfWords returns the share of a value's words that are in a bare text.
func shareOfWords(value, text string) float64 {
	found, all := 0, 0
	for word := range strings.FieldsFuncSeq(strings.ToLower(value), isBetweenWords) {
		all++
		if strings.Contains(text, word) {
			found++
		}
	}
	return float64(found) / float64(max(all, 1))
}

func isBetweenWords(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
