package identity_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pageclass/pageclass/internal/facts/identity"
	"github.com/pageclass/pageclass/internal/markup"
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

const kettle = "Norvik Tern Kettle"

type page struct{ sheet.Sheet }

// line adds a line of runs that are all in one context.
func (p *page) line(context sheet.Context, runs ...string) *page {
	line := sheet.Line{From: int32(len(p.Text)), FirstRun: int32(len(p.Runs)), Any: context, All: context}
	from := line.From
	for _, run := range runs {
		line.To = from + int32(len(run))
		p.Runs = append(p.Runs, sheet.Run{From: from, To: line.To, Line: int32(len(p.Lines)), Context: context, Near: context})
		from = line.To + 1
	}
	line.EndRun = int32(len(p.Runs))
	if context&sheet.H1 != 0 {
		p.Headlines = append(p.Headlines, len(p.Lines))
	}
	p.Text += strings.Join(runs, " ") + "\n"
	p.Lines = append(p.Lines, line)
	return p
}

func kettlePage() *page { return new(page).line(sheet.H1, kettle) }

type field func(*identity.Finder, *rank.List, string)

var (
	names      field = func(f *identity.Finder, l *rank.List, _ string) { f.Names(l) }
	brands     field = (*identity.Finder).Brands
	categories field = (*identity.Finder).Categories
	skus       field = (*identity.Finder).SKUs
	gtins      field = (*identity.Finder).GTINs
)

// find returns the names of each candidate's features.
func (p *page) find(add field) map[string][]string { return p.findWith(new(identity.Finder), add) }

func (p *page) findWith(f *identity.Finder, add field) map[string][]string {
	var l rank.List
	f.Reset(&p.Sheet)
	add(f, &l, kettle)
	found := map[string][]string{}
	for i := range l.Len() {
		for _, feature := range l.Features(i) {
			found[l.Value(i)] = append(found[l.Value(i)], feature.Name)
		}
	}
	return found
}

func TestSourcesOfOneNameAreMerged(t *testing.T) {
	p := kettlePage()
	p.URL, p.Title = "https://potshelf.example/p/7", "Norvik tern kettle | Potshelf"
	p.Products = []markup.Product{{Name: "NORVIK TERN KETTLE"}, {Name: "Norvik Mug", Listed: true}}

	found := p.find(names)
	assert.Subset(t, found[kettle], []string{"h1", "markup", "title-part", "sources-agree"})
	assert.Contains(t, found["Potshelf"], "is-site")
	assert.NotContains(t, found, "NORVIK TERN KETTLE")
	assert.NotContains(t, found, "Norvik Mug")
}

func TestLabelledValues(t *testing.T) {
	for _, c := range []struct {
		field field
		runs  []string
		want  string
	}{
		{brands, []string{"Brand: Ostrava Works"}, "Ostrava Works"},
		{brands, []string{"Marke", ":", "Ostrava"}, "Ostrava"},
		{brands, []string{"ブランド：ミナト"}, "ミナト"},
		{categories, []string{"Catégorie :", "Bouilloires"}, "Bouilloires"},
		{skus, []string{"Артикул 40-117"}, "40-117"},
		{skus, []string{"In stock | Item # KT-17 ships today"}, "KT-17"},
		{gtins, []string{"EAN", "2001234567893"}, "2001234567893"},
	} {
		assert.Contains(t, kettlePage().line(0, c.runs...).find(c.field)[c.want], "labelled", c.runs)
	}
}

func TestWhatIsNoValue(t *testing.T) {
	assert.Empty(t, kettlePage().line(0, "SKU: N/A").find(skus))
	assert.Empty(t, kettlePage().line(0, "SKU:", "$19.99").find(skus))
	assert.Empty(t, kettlePage().line(sheet.Card, "SKU: 5521").find(skus), "another product's")
	assert.NotContains(t, kettlePage().line(0, "Brand new design").find(brands), "new design")
}

func TestBrandFromTheNameOrTheShop(t *testing.T) {
	p := kettlePage()
	p.Metas = []sheet.Meta{{Key: "og:site_name", Content: "Potshelf"}}
	found := p.find(brands)
	assert.Contains(t, found["Norvik"], "starts-name")
	assert.Contains(t, found["Potshelf"], "is-site")
}

func TestBrandThatSpellsTheDomain(t *testing.T) {
	p := kettlePage()
	p.URL, p.Title = "https://www.potshelf.example/p/7", "Pot Shelfish kettles from Pot Shelf UK"
	found := p.find(brands)
	assert.Subset(t, found["Pot Shelf"], []string{"domain-in-words", "is-domain"})
}

func TestHeadlineOfTwoLines(t *testing.T) {
	found := new(page).line(sheet.H1, "Norvik").line(sheet.H1, "Tern Kettle").find(names)
	assert.Contains(t, found[kettle], "h1-lines-joined")
	assert.Contains(t, found["Norvik"], "one-line-of-h1")
}

func TestTrailsLeaveOutHomeAndTheProduct(t *testing.T) {
	steps := []string{"Home", "Kitchen", "Kettles", kettle}
	inMarkup := kettlePage()
	inMarkup.Trails = [][]string{steps}
	for source, p := range map[string]*page{
		"markup-trail":  inMarkup,
		"shown-trail":   new(page).line(sheet.Breadcrumb, steps...).line(sheet.H1, kettle),
		"unnamed-trail": new(page).line(sheet.Link, "Home", "›", "Kitchen", "›", "Kettles").line(sheet.H1, kettle),
	} {
		found := p.find(categories)
		assert.Len(t, found, 2, source)
		assert.Subset(t, found["Kettles"], []string{source, "last-step"})
	}
}

func TestGTINsPassTheirCheckDigit(t *testing.T) {
	for written, want := range map[string]string{
		"20012342": "20012342", "200123456788": "200123456788", "2001234567893": "2001234567893",
		"02001234567893": "02001234567893", "200-1-234-56789-3": "2001234567893",
		"2001234567894": "", "0000000000000": "", "2001234567893X": "", "2001234565": "",
	} {
		p := kettlePage()
		p.Products = []markup.Product{{Name: kettle, GTIN: written}}
		if found := p.find(gtins); want == "" {
			assert.Empty(t, found, written)
		} else {
			assert.Contains(t, found, want)
		}
	}
}

func TestCandidatesStayFew(t *testing.T) {
	p := kettlePage()
	for i := range 1000 {
		p.line(sheet.H1|sheet.Breadcrumb|sheet.Brand, "SKU: "+strconv.Itoa(i))
	}
	for _, add := range []field{names, brands, categories, skus} {
		assert.Less(t, len(p.find(add)), 50)
	}
}

func FuzzFinderForgetsTheLastPage(f *testing.F) {
	f.Add("Kettle - Shop", "Brand: Norvik\nHome\t>\tKettles\nEAN\t:\t20012342", uint32(sheet.Link))
	f.Add("", "", uint32(0))
	f.Fuzz(func(t *testing.T, title, body string, context uint32) {
		p := new(page)
		p.Title, p.Trails = title, [][]string{strings.Fields(title)}
		for line := range strings.SplitSeq(body, "\n") {
			p.line(sheet.Context(context), strings.Split(line, "\t")...)
		}
		last := kettlePage().line(sheet.Breadcrumb, "Tea", "Pots").line(sheet.Brand, "SKU: 20012342")
		for _, add := range []field{names, brands, categories, skus, gtins} {
			var used identity.Finder
			last.findWith(&used, add)
			assert.Equal(t, p.find(add), p.findWith(&used, add))
		}
	})
}
