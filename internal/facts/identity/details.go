package identity

import (
	"strings"

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/sheet"
)

const (
	maxDetails    = 48
	maxDetailLine = 160 // bytes of a line in which a label may stand anywhere
)

// labelled is a value that follows a label, as in "Brand: Acme" or the cells of a row.
type labelled struct {
	labels phrase.Lists
	value  string
	run    int // of the value
	// isSetOff is true if a colon or a tag parts the value from its label, as does not happen in prose.
	isSetOff bool
}

// readDetails finds the labelled values and the marked runs in the product's part of the page.
func (f *Finder) readDetails() {
	s, words := f.sheet, words()
	f.labelled, f.marked = f.labelled[:0], f.marked[:0]
	for i := max(f.nameLine-linesBefore, 0); i < min(f.nameLine+linesAfter, len(s.Lines)); i++ {
		line, isNear := s.Lines[i], f.isNearName(i)
		if line.All&f.foreign() != 0 {
			continue
		}
		for run := int(line.FirstRun); run < int(line.EndRun); run++ {
			if s.Runs[run].Near&(sheet.Brand|sheet.Code|sheet.Category) != 0 && len(f.marked) < maxDetails {
				f.marked = append(f.marked, run)
			}
			text := s.Run(run)
			if !isNear || len(text) > maxDetailLine {
				f.readLabel(run, words.AtStart(text))
				continue
			}
			for match := range words.All(text) {
				f.readLabel(run, match)
			}
		}
	}
}

// foreign returns the contexts of text that is about something else. One that holds the name itself is not among them.
func (f *Finder) foreign() sheet.Context {
	if f.nameLine < 0 {
		return elsewhere
	}
	return elsewhere &^ f.sheet.Lines[f.nameLine].Any
}

// readLabel keeps the value after a match in a run, if that is a label.
func (f *Finder) readLabel(run int, match phrase.Match) {
	if match.Lists&anyLabel == 0 || len(f.labelled) == maxDetails {
		return
	}
	s := f.sheet
	rest := s.Run(run)[match.To:]
	if len(rest) > maxValue {
		return
	}
	value := trimMarks(rest)
	if value != "" {
		marks, _, _ := strings.Cut(rest, value)
		f.labelled = append(f.labelled, labelled{match.Lists, value, run, strings.ContainsAny(marks, ":：#№")})
		return
	}
	// The colon may have a run of its own.
	for next := run + 1; next < min(run+3, len(s.Runs)); next++ {
		if value = trimMarks(s.Run(next)); value != "" {
			if !isListed(value, anyLabel) {
				f.labelled = append(f.labelled, labelled{match.Lists, value, next, match.From == 0 || rest != ""})
			}
			return
		}
	}
}

// markedValue returns the text of a marked run, less any label.
func (f *Finder) markedValue(run int) string {
	text := f.sheet.Run(run)
	if match := words().AtStart(text); match.Lists&anyLabel != 0 {
		text = text[match.To:]
	}
	return trimMarks(text)
}
