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
}

// TooLittleText is why an empty shell or a bare error message is not judged. Its counts still hold.
const TooLittleText = "too little text"

// Read counts a page in raw bytes. The only errors are those of r, and that for more than maxSize bytes.
func (c *PageCounter) Read(r io.Reader, p result.Page, maxSize int64) (Document, error) {
	c.begin(p)
	outcome, err := c.skimmer.Read(r, p.ContentType, maxSize, c.walker)
	if err != nil {
		return Document{}, err
	}
	if outcome.Binary {
		return Document{WhyUnknown: "not HTML: the content is binary, or UTF-16 with no charset given"}, nil
	}
	return c.end(p, outcome.Charset), nil
}

// BeginParsed starts a page that x/net/html reads, and returns what takes its tokens or its tree.
func (c *PageCounter) BeginParsed(p result.Page) *skim.Parsed {
	c.begin(p)
	c.parsed.Reset(c.walker)
	return &c.parsed
}

// EndParsed ends that page.
func (c *PageCounter) EndParsed(p result.Page) Document { return c.end(p, skim.UTF8) }

func (c *PageCounter) begin(p result.Page) {
	c.groups.reset()
	c.walker.Begin(p.URL)
}

// minLetters is about four words.
const minLetters = 20

func (c *PageCounter) end(p result.Page, charset string) Document {
	sawTags := c.walker.End()
	doc := Document{Counts: c.counts[:], Language: text.LanguageOf(p.Lang), Charset: charset}
	if found := c.groups.finish(doc.Counts, c.walker.Names()); doc.Language == text.Undetermined {
		doc.Language = found
	}
	if doc.Language != text.Undetermined && !doc.Language.HasStemmer() {
		// Such words match the vocabulary only by accident.
		for zone := range Button + 1 {
			doc.Counts[zone] = doc.Counts[zone][:0]
		}
	}
	switch letters, invalid := c.groups.textual.letters, c.groups.textual.invalid; {
	case invalid >= minLetters && invalid > letters/4:
		doc.WhyUnknown = "undecodable: the text is not " + charset + "; pass its charset in the content type"
	case !sawTags && letters >= minLetters:
		doc.WhyUnknown = "not HTML: the content has no tags"
	case letters < minLetters:
		doc.WhyUnknown = TooLittleText
	}
	return doc
}
