// Package subject finds candidates for what a review is about: its name and brand, and the reviewer's rating.
package subject

import (
	"math"

	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

// Finder lists a review's candidates. The zero value is ready for Reset, and keeps its memory between pages.
type Finder struct {
	sheet    *sheet.Sheet
	headings []heading
	words    []word // of all the headings
	index    wordIndex
	mentions []mention
	spans    []span
	brands   []brand
	ratings  []rating
	// isWork is set for a game, a film or a book.
	isWork bool
}

// Reset reads a page's headings, and how its text repeats them.
func (f *Finder) Reset(s *sheet.Sheet) {
	f.sheet = s
	f.readHeadings()
	f.readText()
	f.dropFalseCues()
	f.isWork = f.isAboutWork()
}

// evidence is a set of a candidate's features, by their places in a table of names. That of a repeated value is a union.
type evidence uint64

func (e *evidence) note(feature int, holds bool) {
	if holds {
		*e |= 1 << feature
	}
}

func (e evidence) has(feature int) bool { return e&(1<<feature) != 0 }

func (e evidence) addTo(l *rank.List, names []string) {
	for feature, name := range names {
		l.If(name, e.has(feature))
	}
}

// damped brings a count to the order of 1.
func damped(count int) float64 { return math.Log1p(float64(count)) / 2 }

// share is part over whole, drawn to zero where there is little to go by.
func share(part, whole int) float64 { return float64(part) / float64(whole+1) }
