// Package counts turns a walked page, or the fields of a snippet, into counts of named features.
// Each group of features has a file and a state of its own.
//
// Users keep model files, so the name of a released feature keeps its meaning. A new idea gets a new name.
package counts

import (
	"io"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/page"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

// The classes of a page model, by index.
const (
	ShopClass = iota
	ReviewClass
)

// PageSchema describes the models of pages.
var PageSchema = &linear.Schema{
	Kind:            model.Pages,
	Classes:         []result.Label{ShopClass: result.Shop, ReviewClass: result.Review},
	Zones:           zoneNames[:],
	FirstLadderZone: Measure,
	Ladders:         nameLadders,
}

// PageCounter counts the features of one page at a time, in memory that does not grow with the page.
type PageCounter struct {
	// Beside, unless it is nil, receives the page's events too.
	Beside skim.Handler

	both    skim.Both
	skimmer skim.Skimmer
	parsed  skim.Parsed
	walker  *page.Walker
	groups  groups
	counts  [zoneCount][]terms.Count
}

// NewPageCounter returns a PageCounter for a vocabulary made for [PageSchema].
func NewPageCounter(v terms.Vocabulary) *PageCounter {
	c, reader := &PageCounter{}, terms.NewReader(v)
	c.groups.init(v, reader)
	c.walker = page.NewWalker(reader, &c.groups)
	return c
}

// Document is all that was found in a page.
type Document struct {
	Counts   linear.Counts // valid until the next page
	Language text.Language
	Charset  string
	// WhyUnknown says why the page cannot be judged, and is empty if it can.
	WhyUnknown string
	// WhyHollow says why the page has no content of its own, if so. Its menus must not make it a shop or a review.
	WhyHollow string
}

// TooLittleText is why an empty shell or a bare error message is not judged. Its counts still hold.
const TooLittleText = "too little text"

// DeadEnd is why a page that stands in for the one asked for is hollow.
const DeadEnd = "an error page or a bot wall"

// Read counts a page in raw bytes. The only errors are those of r, and that for more than maxSize bytes.
func (c *PageCounter) Read(r io.Reader, p result.Page, maxSize int64) (Document, error) {
	outcome, err := c.skimmer.Read(r, p.ContentType, maxSize, c.BeginBeside(p))
	if err != nil {
		return Document{}, err
	}
	if outcome.NotHTML != "" {
		return Document{WhyUnknown: "not HTML: the content is " + outcome.NotHTML}, nil
	}
	return c.end(p, outcome, nil), nil
}

// BeginParsed starts a page that x/net/html reads, and returns what takes its tokens or its tree.
func (c *PageCounter) BeginParsed(p result.Page) *skim.Parsed {
	c.parsed.Reset(c.BeginBeside(p))
	return &c.parsed
}

// EndParsed ends that page.
func (c *PageCounter) EndParsed(p result.Page) Document {
	return c.end(p, skim.Outcome{Charset: skim.UTF8}, &c.parsed)
}

// EndBeside ends a page that another counter has read, and found to be doc.
func (c *PageCounter) EndBeside(p result.Page, doc Document) linear.Counts {
	c.walker.End()
	c.finish(p, &Document{Counts: c.counts[:], Charset: doc.Charset})
	return c.counts[:]
}

// BeginBeside starts a page, and returns what takes its events.
func (c *PageCounter) BeginBeside(p result.Page) skim.Handler {
	c.groups.reset()
	c.walker.Begin(p.URL)
	if c.Beside == nil {
		return c.walker
	}
	c.both = skim.Both{First: c.walker, Second: c.Beside}
	return &c.both
}

// minLetters is about four words.
const minLetters = 20

// end takes what read the page, if the skimmer did not.
func (c *PageCounter) end(p result.Page, outcome skim.Outcome, parsed *skim.Parsed) Document {
	sawTags := c.walker.End()
	if c.groups.textual.letters < minLetters {
		c.skimmer.ReadFallback(parsed)
		c.walker.End()
	}
	doc := Document{Counts: c.counts[:], Charset: outcome.Charset}
	c.finish(p, &doc)
	doc.WhyUnknown = c.whyUnknown(outcome, sawTags, parsed != nil)
	doc.WhyHollow = c.whyHollow()
	return doc
}

// finish sets the counts and the language of a page that has been walked.
func (c *PageCounter) finish(p result.Page, doc *Document) {
	if url, ok := c.walker.Address(); ok {
		c.groups.address.read(url, doc.Charset, &c.groups.words, &c.groups.measures)
	}
	doc.Language = c.groups.finish(doc.Counts, c.walker.Names(), text.LanguageOf(p.Lang))
	if doc.Language != text.Undetermined && !doc.Language.HasStemmer() {
		// Such words match the vocabulary only by accident.
		for zone := range Button + 1 {
			doc.Counts[zone] = doc.Counts[zone][:0]
		}
	}
}

func (c *PageCounter) whyHollow() string {
	const minContentWords, maxErrorProse = 8, 200
	m := &c.groups.measures
	prose, fragments := *m.whole(proseWords), *m.whole(fragmentWords)
	// One price away from the headline is a banner's, as in "free shipping over $50".
	hasOffer := m[page.UnderHeadline][allPrices] > 0 || m[page.Anywhere][allPrices]+m[page.Content][allPrices] > 1
	switch {
	case c.groups.cues.isDeadEnd() && prose < maxErrorProse:
		return DeadEnd
	case prose+fragments < minContentWords && !hasOffer:
		return "too little text outside its menus"
	}
	return ""
}

// whyUnknown gives a cause, and after a semicolon any advice.
func (c *PageCounter) whyUnknown(outcome skim.Outcome, sawTags, wasText bool) string {
	letters, invalid, words := c.groups.textual.letters, c.groups.textual.invalid, *c.groups.measures.whole(allWords)
	// A few stray bytes change nothing, nor do garbled quotes and dashes. A garbled letter in one word in three does.
	isMuch := func(garbled int) bool { return garbled >= minLetters && garbled > words/3 }
	switch {
	case isMuch(outcome.UTF8):
		return "undecodable: the text is utf-8, not " + outcome.Charset + " as " + outcome.DeclaredBy + " says; pass charset=utf-8 in the content type"
	case isMuch(invalid) && wasText:
		return "undecodable: the text was garbled before it was parsed; decode it by its own charset, or pass its bytes"
	case isMuch(invalid) && outcome.DeclaredBy == "":
		return "undecodable: no charset is declared, and the text is not utf-8; pass its charset in the content type"
	case isMuch(invalid):
		return "undecodable: the text is not " + outcome.Charset + " as " + outcome.DeclaredBy + " says; pass its charset in the content type"
	case !sawTags && letters >= minLetters:
		return "not HTML: the content has no tags"
	case letters < minLetters:
		return TooLittleText
	}
	return ""
}
