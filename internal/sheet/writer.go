package sheet

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/pageclass/pageclass/internal/text"
)

// From half of either limit on, a sheet leaves out furniture, options and the ends of long runs.
const (
	maxText     = 512 << 10
	maxRuns     = 32 << 10
	maxTightRun = 160
)

// writer turns text into runs and lines.
type writer struct {
	text  []byte
	runs  []Run
	lines []Line

	inRun, inLine bool
	spaced        bool // white space has come since the last character
}

func (w *writer) reset() { *w = writer{text: w.text[:0], runs: w.runs[:0], lines: w.lines[:0]} }

// part is for a tag.
func (w *writer) part(afterSpace bool, closes closing) {
	w.inRun, w.spaced = false, w.spaced || afterSpace
	if w.inLine && closes&closesLine != 0 {
		w.endLine()
	}
}

func (w *writer) endLine() {
	if w.inLine {
		w.text, w.inLine = append(w.text, '\n'), false
	}
}

func (w *writer) write(b []byte, context, near Context) {
	room := maxText - len(w.text)
	if room < maxText/2 || len(w.runs) > maxRuns/2 {
		if len(w.runs) == maxRuns || context&(Furniture|Option) != 0 {
			return
		}
		if room = min(room, maxTightRun); w.inRun {
			room -= len(w.text) - int(w.runs[len(w.runs)-1].From)
		}
	}
	words := trimStart(b)
	if w.spaced = w.spaced || len(words) < len(b); len(words) == 0 || room <= utf8.UTFMax {
		return
	}
	if len(words) > room {
		words = words[:text.LastRuneStart(words[:room])]
	}
	if w.spaced && w.inLine {
		w.text = append(w.text, ' ')
	}
	if !w.inRun {
		w.startRun(context, near)
	}
	w.text, w.spaced = appendTidy(w.text, words)
	w.runs[len(w.runs)-1].To, w.lines[len(w.lines)-1].To = int32(len(w.text)), int32(len(w.text))
}

func (w *writer) startRun(context, near Context) {
	at := int32(len(w.text))
	if !w.inLine {
		w.lines = append(w.lines, Line{From: at, FirstRun: int32(len(w.runs)), All: context})
	}
	w.runs = append(w.runs, Run{From: at, Line: int32(len(w.lines) - 1), Context: context, Near: near})
	line := &w.lines[len(w.lines)-1]
	line.EndRun, line.Any, line.All = int32(len(w.runs)), line.Any|context, line.All&context
	w.inRun, w.inLine = true, true
}

// mayBeSpace has the first bytes of all white space but the plain one.
var mayBeSpace = [256]bool{'\t': true, '\n': true, '\v': true, '\f': true, '\r': true, 0xC2: true, 0xE2: true, 0xE3: true}

func trimStart(b []byte) []byte {
	const indent = "        "
	for len(b) > 0 {
		switch c := b[0]; {
		case len(b) >= len(indent) && string(b[:len(indent)]) == indent:
			b = b[len(indent):]
		case c <= ' ':
			b = b[1:]
		case !mayBeSpace[c]:
			return b
		default:
			r, size := utf8.DecodeRune(b)
			if !unicode.IsSpace(r) {
				return b
			}
			b = b[size:]
		}
	}
	return b
}

// appendTidy appends b, which starts with no space, with each stretch of white space made one space. It leaves off any at the end, and reports it.
func appendTidy(dst, b []byte) (_ []byte, spaced bool) {
	n := len(dst)
	dst = slices.Grow(dst, len(b))[:n+len(b)]
	for i := 0; i < len(b); i++ {
		c := b[i]
		if mayBeSpace[c] {
			if r, size := utf8.DecodeRune(b[i:]); unicode.IsSpace(r) {
				c, i = ' ', i+size-1
			}
		}
		// Words are too short for a branch on the space to be predicted.
		isSpace := c == ' '
		dst[n] = c
		n += 1 - one(isSpace)&one(spaced)
		spaced = isSpace
	}
	return dst[:n-one(spaced)], spaced
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// tidy returns a title or the like as valid UTF-8 of at most MaxValue bytes, with single spaces.
func tidy(b []byte) string {
	var room [256]byte
	b, _ = appendTidy(room[:0], trimStart(b))
	if b = b[:min(len(b), MaxValue)]; !utf8.Valid(b) {
		b = bytes.ToValidUTF8(b, nil)
	}
	return string(b)
}
