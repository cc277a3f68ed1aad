package page

import (
	"slices"

	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
)

// Passage is a stretch of a page's body. A place on the page is the number of words before it.
type Passage struct {
	Tokens   []terms.Token
	Runs     []Run
	Blocks   []Block
	Elements []Element
	// Phrases are the listed ones, in order, and PhraseStarts the token with which each starts.
	Phrases      []terms.Token
	PhraseStarts []uint16

	Letters text.Letters
	Invalid int // characters that could not be decoded

	start             int      // the passage's place
	wordsBefore       []uint16 // by token, with one more entry for the end
	notable, marked   []uint16 // tokens
	headlines, images landmarks
}

// Run is text in one context that no tag parts.
type Run struct {
	From, To uint16 // in Tokens; until the passage is whole, To is in its text
	Context  Context
	flags    runFlags
}

// landmarks are where elements of one name stood: the last before the passage, and those in it.
type landmarks struct {
	place int      // of the last before
	runs  []uint16 // that follow the others
}

// Block is a paragraph, a cell, a list item or the like.
type Block struct {
	From, To      uint16 // in Tokens
	Words, Linked uint16 // Linked are those in links and buttons
	Zone          Zone
	Ends          bool // it does not go on in the next passage
}

// Zone is what kind of text a block is.
type Zone uint8

// The zones.
const (
	Fragment       Zone = iota // labels, captions and short lines in the content
	Furniture                  // the same in menus, footers and sidebars
	Prose                      // paragraphs that are long and mostly not links
	FurnitureProse             // the same in furniture, which may be an element left open
	Comments                   // the same in readers' comments
)

// Element is a start tag. A passage leaves out the plainest, such as a div with no hints.
type Element struct {
	Name    skim.Element
	Note    Note
	Region  Region
	Context Context     // around it
	Own     Context     // that it opens
	Hints   terms.Marks // of its class names and the like
	Run     uint16      // how many runs of the passage come before it
}

// Region is a part of the page. Each lies within the one before.
type Region uint8

// The regions.
const (
	Anywhere      Region = iota
	Content              // outside the furniture
	UnderHeadline        // where a product's price and buy button are
	RegionCount
)

const (
	headlineReach = 150 // the length of the region under a headline, in words
	minProseWords = 15  // the length from which a block is a paragraph and not a label
	never         = -1 << 30
)

func regionOf(c Context, nearHeadline bool) Region {
	region := Content
	if nearHeadline {
		region = UnderHeadline
	}
	return region * Region(^c&InFurniture)
}

func (p *Passage) begin() { p.start, p.headlines.place, p.images.place = 0, never, never }

// Region returns that of a place in a run.
func (p *Passage) Region(run, place int) Region {
	return regionOf(p.Runs[run].Context, place-p.lastBefore(run, &p.headlines) < headlineReach)
}

// ImageBefore returns the place of the last image before a run.
func (p *Passage) ImageBefore(run int) int { return p.lastBefore(run, &p.images) }

func (p *Passage) lastBefore(run int, l *landmarks) int {
	if after, _ := slices.BinarySearch(l.runs, uint16(run+1)); after > 0 {
		return p.PlaceOfRun(l.runs[after-1])
	}
	return l.place
}

// Place returns that of a token, or of the passage's end.
func (p *Passage) Place(token uint16) int { return p.start + int(p.wordsBefore[token]) }

// PlaceOfRun returns where a run starts, or the passage ends.
func (p *Passage) PlaceOfRun(run uint16) int {
	if int(run) == len(p.Runs) {
		return p.Place(uint16(len(p.Tokens)))
	}
	return p.Place(p.Runs[run].From)
}

// RunOf returns the index of the run that holds a token.
func (p *Passage) RunOf(token uint16) int {
	run, _ := slices.BinarySearchFunc(p.Runs, token, func(r Run, token uint16) int { return int(r.To) - int(token) - 1 })
	return run
}

// Notable are the marks that [Passage.Marked] can find.
const Notable = terms.SentenceEnd | terms.Currency | terms.Buy

// Marked returns the tokens that have any of some [Notable] marks, valid until the next call.
func (p *Passage) Marked(marks terms.Marks) []uint16 {
	marked, n := resize(p.marked, len(p.notable)), 0
	for _, i := range p.notable {
		marked[n] = i
		n += nonZero(p.Tokens[i].Marks() & marks)
	}
	p.marked = marked
	return marked[:n]
}

// nonZero is 1 or 0 with no branch, for choices that no processor can predict.
func nonZero[T ~uint8 | ~uint16](x T) int { return (int(x) + 0xFFFF) >> 16 }

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
