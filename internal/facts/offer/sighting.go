package offer

import (
	"strings"

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/price"
	"github.com/pageclass/pageclass/internal/sheet"
)

const (
	maxSightings = 64
	// Prices are looked for in these many lines around the name and the buy button, and further on where a class names one.
	linesBefore, linesAfter = 25, 100
	// maxLineLength is in bytes. A longer line is prose.
	maxLineLength = 240

	unseen = sheet.Hidden | sheet.ForReader
)

// sighting is a price in the page's text.
type sighting struct {
	price.Mention
	line          int
	context, near sheet.Context
	cues          phrase.Lists
}

func (s *sighting) isFormer() bool { return s.context&sheet.Struck != 0 || s.cues&saysWas != 0 }

func (s *sighting) isPresentPrice() bool { return !s.isFormer() && s.cues&otherSumCues == 0 }

func (f *Finder) readSightings() {
	f.sightings = f.sightings[:0]
	for i := max(f.anchor-linesBefore, 0); i < len(f.sheet.Lines) && len(f.sightings) < maxSightings; i++ {
		if f.mayHavePrice(i) {
			f.readLine(i)
		}
	}
	for i := range f.sightings {
		f.sightings[i].cues = f.cuesBeside(i)
	}
}

func (f *Finder) mayHavePrice(i int) bool {
	line := &f.sheet.Lines[i]
	isClose := i <= f.anchor+linesAfter || f.buyLine >= 0 && i >= f.buyLine-linesBefore && i <= f.buyLine+linesBefore
	if line.Any&sheet.Price != 0 {
		return isClose || line.All&sheet.Card == 0
	}
	return (isClose || f.anchor < 0 && line.All&sheet.Furniture == 0) && line.To-line.From <= maxLineLength
}

// readLine reads a line in stretches of runs, so that a number may span tags but two numbers do not merge.
func (f *Finder) readLine(i int) {
	s := f.sheet
	first, end := int(s.Lines[i].FirstRun), int(s.Lines[i].EndRun)
	for last := first; last < end; last++ {
		if last+1 < end && f.continues(last) {
			continue
		}
		for m := range f.locale.Mentions(s.Text, int(s.Runs[first].From), int(s.Runs[last].To)) {
			if len(f.sightings) == maxSightings {
				return
			}
			f.addSighting(m, first, last)
		}
		first = last + 1
	}
}

// continues reports whether a number may go on from a run into the next, as in "1" "." "299".
func (f *Finder) continues(run int) bool {
	this, next := &f.sheet.Runs[run], &f.sheet.Runs[run+1]
	return this.To == next.From && (isMark(f.sheet.Text[this.To-1]) || isMark(f.sheet.Text[next.From]))
}

// addSighting keeps a number in a stretch of runs, if it has a sign or is all that a price's element holds.
func (f *Finder) addSighting(m price.Mention, first, last int) {
	s := f.sheet
	if n := len(f.sightings); n > 0 && m.Digits < f.sightings[n-1].To {
		return // the cents of the last
	}
	if m.Sign == nil && (m.From != int(s.Runs[first].From) || m.To+1 < int(s.Runs[last].To)) {
		return
	}
	run := &s.Runs[s.RunAt(m.Digits)]
	if !m.HasFraction {
		f.takeCents(&m, last)
	}
	if m.Sign != nil || run.Near&sheet.Price != 0 {
		f.sightings = append(f.sightings, sighting{Mention: m, line: int(run.Line), context: run.Context &^ f.sharedContext(), near: run.Near})
	}
}

// takeCents adds those that follow a run in an element of their own, as in "19<sup>99</sup>".
func (f *Finder) takeCents(m *price.Mention, run int) {
	s := f.sheet
	if m.To+1 < int(s.Runs[run].To) {
		return
	}
	const reach = 3 // a sign and a decimal mark may come between
	units := &s.Runs[run]
	for i := run + 1; i < min(run+1+reach, len(s.Runs)); i++ {
		next, text := &s.Runs[i], s.Run(i)
		digits := strings.TrimLeft(text, "., ")
		if digits == "" || int(next.To) <= m.To {
			continue
		}
		isSetApart := next.Near&^units.Near&sheet.Raised != 0 || next.From == s.Runs[i-1].To ||
			isMark(text[0]) || isMark(s.Text[s.Runs[i-1].To-1]) || next.Near&units.Near&sheet.Price != 0 && len(text) == 2
		if isSetApart && (next.Context^units.Context)&(sheet.Struck|sheet.ForReader) == 0 {
			f.locale.TakeCents(m, s.Text, int(next.To)-len(digits))
		}
		return
	}
}

func isMark(b byte) bool { return b == '.' || b == ',' }

// sharedContext is that of the name. It says nothing against a price, as it comes from an element around both.
func (f *Finder) sharedContext() sheet.Context {
	if f.anchor < 0 {
		return 0
	}
	return f.sheet.Lines[f.anchor].All & (sheet.Hidden | sheet.Card | sheet.Popup | sheet.Furniture | sheet.Cart)
}
