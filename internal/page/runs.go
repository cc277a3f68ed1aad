package page

import "github.com/pageclass/pageclass/internal/text"

// A passage ends with the first block after it has reached these sizes. It ends within a block only at
// several times them, so where passages end makes no difference to the zones of ordinary text.
const (
	passageText     = 6 << 10
	passageElements = 768
	maxText         = 32 << 10
	maxElements     = 8 << 10
)

// runFlags say what came between a run and the one before.
type runFlags uint8

const (
	startsBlock runFlags = 1 << iota
	afterHeadline
	afterImage
)

func (w *Walker) inRun() bool { return len(w.text) > w.runStart }

// Text implements skim.Handler.
func (w *Walker) Text(b []byte) {
	w.afterSpan = false
	if !w.inRun() {
		const indent = "        "
		for len(b) >= len(indent) && string(b[:len(indent)]) == indent {
			b = b[len(indent):]
		}
		start := 0
		for start < len(b) && b[start] <= ' ' {
			start++
		}
		b = b[start:]
	}
	for len(w.text)+len(b) > maxText {
		room := max(maxText-len(w.text), 0)
		w.text, b = append(w.text, b[:room]...), b[room:]
		if w.runStart == 0 {
			w.cutRun()
		}
		w.flush()
	}
	w.text = append(w.text, b...)
}

// cutRun ends a run that fills a passage, and leaves its last word open.
func (w *Walker) cutRun() {
	cut := text.WordBoundary(w.text)
	w.carry, w.text = append(w.carry[:0], w.text[cut:]...), w.text[:cut]
	w.endRun()
	w.text = append(w.text, w.carry...)
}

// partText ends the open run at a tag that ends words, or else notes a space before the tag.
func (w *Walker) partText(l layout, spaced bool) {
	switch {
	case l != inline && l != span:
		w.endRun()
	case spaced && w.text[len(w.text)-1] != ' ':
		w.text = append(w.text, ' ')
	}
}

func (w *Walker) endRun() {
	if !w.inRun() {
		return
	}
	context := w.outline.top().context
	if context&inTitle != 0 {
		if context&inSVG == 0 {
			w.listener.Title(w.text[w.runStart:])
		}
		w.text = w.text[:w.runStart]
		return
	}
	w.passage.Runs = append(w.passage.Runs, Run{To: uint16(len(w.text)), Context: context, flags: w.next})
	w.text = append(w.text, ' ')
	w.runStart, w.next, w.isDue = len(w.text), 0, w.isDue || len(w.text) > passageText
}

// hasLetterSince reports whether an ended run has had a letter since a place in all the text. It reads no byte twice.
func (w *Walker) hasLetterSince(place int) bool {
	w.seekLetters()
	return w.letteredTo > place
}

func (w *Walker) seekLetters() {
	runs := w.passage.Runs
	for i := len(runs) - 1; i >= 0 && w.textBefore+int(runs[i].To) > w.soughtTo; i-- {
		start := 0
		if i > 0 {
			start = int(runs[i-1].To)
		}
		if text.HasLetter(w.text[start:runs[i].To]) {
			w.letteredTo = w.textBefore + int(runs[i].To) + 1 // past an element that opened at its very end
			break
		}
	}
	w.soughtTo = w.textBefore + w.runStart
}
