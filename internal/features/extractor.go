// Package features turns the events of a page into named counts, in one pass
// and in memory that does not grow with the page.
//
// Users keep model files, so the name of a released feature keeps its meaning.
// A new idea gets a new name.
package features

import (
	"hash/maphash"
	"io"
	"slices"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

// Vocabulary is the terms that extractors count, shared by any number of them once it is closed.
type Vocabulary struct {
	*terms.Dictionary

	measureLadders [regionCount][measureCount]terms.Ladder
	cueLadders     [][len(cuePlaces)]terms.Ladder // by list
}

// The classes of a page model, by index.
const (
	ShopClass = iota
	ReviewClass
)

// ModelSchema describes the models whose features this package extracts.
var ModelSchema = linear.Schema{
	Kind:      model.Pages,
	Classes:   []string{ShopClass: "shop", ReviewClass: "review"},
	Zones:     zoneNames,
	ListMarks: listMarks,
}

// NewVocabulary wraps a dictionary that has the marks of [ModelSchema]: open for training, closed for serving.
func NewVocabulary(d *terms.Dictionary) *Vocabulary {
	v := &Vocabulary{Dictionary: d}
	v.nameMeasures()
	v.nameCues()
	return v
}

// Extractor is the skim.Handler that counts features. It serves one page at a time.
type Extractor struct {
	vocab   *Vocabulary
	reader  *terms.Reader
	bag     terms.Bag
	skimmer skim.Skimmer

	outline     outline
	attributes  attributeMemory
	pending     []byte        // text that an inline tag may yet continue
	identifiers []terms.Token // the words of the attribute last read
	phrases     []terms.Token // listed phrases in the text last split
	block       []terms.Token // the words of the current block, whose zone is not yet known
	listed      []terms.Key
	hits        [][zoneCount]listHits
	host        []byte
	scratch     [2][]byte

	page
}

// page is the state that starts from zero on each page.
type page struct {
	counts   [regionCount][measureCount]int
	clues    text.Tally
	words    int // read so far, which is also the position in the page
	letters  int
	invalid  int
	sawTags  bool
	sawTitle bool
	sawBlurb bool // a description

	afterSpan     bool // the last event ended a span
	sentenceWords int
	blockWords    int
	blockLinked   int // how many of blockWords are in links and buttons
	blockContext  context
	lastMarks     terms.Marks

	// Positions of the latest of each, or never.
	headlineAt, priceAt, imageAt int
}

const never = -1 << 30

// NewExtractor returns an Extractor for use by one goroutine.
func NewExtractor(v *Vocabulary) *Extractor {
	x := &Extractor{
		vocab:   v,
		reader:  terms.NewReader(v.Dictionary),
		pending: make([]byte, 0, maxPending+terms.Padding),
		hits:    make([][zoneCount]listHits, len(v.ListNames())),
	}
	x.attributes.seed = maphash.MakeSeed()
	return x
}

// Begin starts a page, and forgets any that was left unfinished. url may be empty.
func (x *Extractor) Begin(url string) {
	x.bag.Drain()
	x.outline.reset()
	x.attributes.salt++
	clear(x.hits)
	x.pending, x.block, x.host = x.pending[:0], x.block[:0], x.host[:0]
	x.page = page{headlineAt: never, priceAt: never, imageAt: never}
	x.scratch[0] = append(x.scratch[0][:0], url...)
	x.readURL(x.scratch[0])
}

// Document is all that was found in a page.
type Document struct {
	Counts   []terms.Count // valid until the next Begin
	Language text.Language
	Charset  string
	// Obstacle says why the page cannot be judged, and is empty if it can.
	Obstacle string
}

// Read finds the features of a page in raw bytes. The only errors are those of r.
func (x *Extractor) Read(r io.Reader, url, contentType string, language text.Language) (Document, error) {
	x.Begin(url)
	outcome, err := x.skimmer.Read(r, contentType, x)
	if err != nil {
		return Document{}, err
	}
	if outcome.Binary {
		return Document{Obstacle: "not HTML: the content is binary, or UTF-16 with no charset given"}, nil
	}
	return x.Finish(outcome.Charset, language), nil
}

// minLetters is about four words: less is an empty shell or a bare error message.
const minLetters = 20

// Finish ends the page. Its language is found from its words unless one is given.
func (x *Extractor) Finish(charset string, language text.Language) Document {
	x.endBlock()
	x.tallyLists()
	x.countBrands()
	x.countAppraisal()
	x.countLength()
	x.countURLTokens()
	x.addMeasures()
	x.addCues()

	doc := Document{Counts: x.bag.Drain(), Language: language, Charset: charset}
	if language == text.Undetermined {
		doc.Language = x.clues.Language()
	}
	if doc.Language == text.Foreign {
		// Such words match the vocabulary only by accident.
		doc.Counts = slices.DeleteFunc(doc.Counts, func(c terms.Count) bool { return holdsWords(c.Key.Zone()) })
	}
	switch {
	case x.invalid >= minLetters && x.invalid > x.letters/4:
		doc.Language = language
		doc.Obstacle = "undecodable: the text is not " + charset + "; pass its charset in the content type"
	case x.letters < minLetters:
		doc.Obstacle = "too little text"
	case !x.sawTags:
		doc.Obstacle = "not HTML: the content has no tags"
	}
	return doc
}
