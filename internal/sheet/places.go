package sheet

import (
	"strings"

	"github.com/pageclass/pageclass/internal/markup"
	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/text"
)

// Host returns the page's host in lower case and without "www.", or nothing if it is not known.
func (s *Sheet) Host() string { return string(text.ParseURL([]byte(s.URL)).AppendHost(nil)) }

var titleCuts = strings.NewReplacer("|", "\n", "｜", "\n", " - ", "\n", " – ", "\n", " — ", "\n", " :: ", "\n", " : ", "\n",
	" · ", "\n", " • ", "\n", " » ", "\n", " > ", "\n", " / ", "\n")

// TitleParts cuts a title where it passes from the page's name to its section's or its site's.
func TitleParts(title string) (parts []string) {
	for part := range strings.SplitSeq(titleCuts.Replace(title), "\n") {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// LineOf returns the line that best shows a product's name, or else the first headline, or -1.
func (s *Sheet) LineOf(name string) int {
	best, bestFit := -1, 0
	consider := func(line, fit int) {
		for _, bad := range [...]Context{Hidden, Link, Breadcrumb, Furniture, Card, Popup} {
			fit -= 2 * one(s.Lines[line].All&bad != 0)
		}
		if best < 0 || fit > bestFit {
			best, bestFit = line, fit
		}
	}
	bare := phrase.Bare(name)
	for _, line := range s.Headlines[:min(len(s.Headlines), 16)] {
		headline := s.Line(line)
		consider(line, 1+6*one(overlap(phrase.Bare(headline[:min(len(headline), MaxValue)]), bare)))
	}
	for i := 0; i < len(s.Lines) && bestFit < 7 && name != ""; i++ {
		if l := &s.Lines[i]; int(l.To-l.From) == len(name) && strings.EqualFold(s.Line(i), name) {
			consider(i, 3+one(l.Any&Heading != 0)+one(l.Any&Title != 0))
		}
	}
	return best
}

// overlap reports whether one bare name is a good part of the other.
func overlap(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	return b != "" && 4*len(b) >= len(a) && strings.Contains(a, b)
}

// MainProduct returns the product in the markup that is most likely the page's own, or nil. name may be empty.
func (s *Sheet) MainProduct(name string) (main *markup.Product) {
	bare, bestFit := phrase.Bare(name), 0
	for i := range s.Products[:min(len(s.Products), 64)] {
		p := &s.Products[i]
		own := phrase.Bare(p.Name)
		isNamed := overlap(own, bare)
		if !isNamed && (p.Listed || own != "" && bare != "" && len(s.Products) > 2) {
			continue
		}
		if fit := 1 + 2*one(own == bare) + 4*one(isNamed) + 3*one(len(p.Offers) > 0) + one(!p.Listed); fit > bestFit {
			main, bestFit = p, fit
		}
	}
	return main
}
