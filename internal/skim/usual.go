package skim

import (
	"bytes"

	"github.com/pageclass/pageclass/internal/scan"
)

// chunkIndex is the index of the part of the window that is being read.
type chunkIndex struct {
	scan.Markup
	fills      int // of the window, when the index was made
	start, end int // in the window
	// single is the kind of quote that it is made for. A page changes between them, seldom within a tag.
	single, justChanged bool
	next                int // no delimiter before this one is still to be read
}

// isEndTag is the one flag of a stretch.
const isEndTag = 1

// seek makes the index cover the "<" at the window's position, and returns its number among the delimiters.
func (x *chunkIndex) seek(w *window) (k int, ok bool) {
	if x.fills != w.fills || w.pos >= x.end {
		size := min(w.indexable(), scan.MarkupChunk)
		if x.justChanged { // the next tag may well change back
			size = min(size, 8*scan.Block)
		}
		if size == 0 {
			return 0, false
		}
		x.fills, x.start, x.end, x.next = w.fills, w.pos, w.pos+size, 0
		x.Index(w.buf[x.start:x.end], x.single)
	}
	for delimiters := x.Delimiters(); int(delimiters[x.next]) < w.pos-x.start; {
		x.next++
	}
	return x.next, true
}

// readUsual reads tags of the usual form and the text between them, from the "<" at pos to the end of
// a chunk or a special element. It returns false if it stops before something that it cannot read.
func (s *Skimmer) readUsual() bool {
	x := &s.index
	k, ok := x.seek(&s.window)
	if !ok {
		return false
	}
	chunk, delimiters, mayChange := s.buf[x.start:x.end], x.Delimiters(), !x.justChanged
	x.justChanged = false
	s.tag.source = chunk
	// Stretches of a tag may keep pushing each other out of the index's memory.
	const maxLessons = 64
	for spaced, lessons := false, 0; ; {
		tags, next, stuck := x.Tags(k)
		if len(tags) > 0 {
			spaced, lessons, x.next, mayChange = s.sendUsual(chunk, tags, spaced), 0, next-1, true
			if last := &tags[len(tags)-1]; last.IsLast || next == len(delimiters) {
				if s.pos = x.start + int(last.End); last.IsLast {
					s.emitSpace(spaced)
					s.takeTag(last.Flags == isEndTag, chunk[last.End-2] == '/')
				}
				return true
			}
		}
		cutOff := stuck+1 >= len(delimiters)
		if k, lessons = next, lessons+1; stuck == scan.NotStuck || !cutOff && lessons < maxLessons && s.learn(stuck, stuck == next) {
			continue
		}
		s.emitSpace(spaced)
		s.pos = x.start + int(delimiters[next])
		switch {
		case cutOff && s.pos > x.start:
		case !cutOff && mayChange && hasOtherQuote(x.StretchAt(stuck), x.single):
			x.single, x.justChanged = !x.single, true
		default:
			return false
		}
		x.end = 0 // it is worth another try, in a chunk that starts with it
		return true
	}
}

func hasOtherQuote(stretch []byte, single bool) bool {
	i := bytes.IndexByte(stretch, '=')
	return i >= 0 && (stretch[i+1] == '"' && single || stretch[i+1] == '\'' && !single)
}

// sendUsual sends tags and their text on, but leaves a special tag in s.tag. It is told
// whether blank text comes before the first, and reports whether any has not been sent.
func (s *Skimmer) sendUsual(chunk []byte, tags []scan.Tag, spaced bool) bool {
	t, h := &s.tag, s.out.handler
	for i := range tags {
		tag := &tags[i]
		if tag.Flags == isEndTag && !tag.IsLast {
			h.EndTag(Element(tag.Element), spaced)
		} else {
			if t.Element, t.Attrs, t.values = Element(tag.Element), AttrSet(tag.Attrs), &tag.Values; tag.IsLast {
				break
			}
			h.StartTag(t, spaced)
		}
		if spaced = tag.End < tag.Text.To; tag.Text.From < tag.Text.To {
			h.Text(s.decoder.decode(&s.text, chunk[max(tag.Text.From-1, tag.End):tag.Text.To], inText))
			spaced = false
		}
	}
	return spaced
}

var oneSpace = []byte{' '}

func (s *Skimmer) emitSpace(spaced bool) {
	if spaced {
		s.out.text(oneSpace)
	}
}

// learn parses the stretch at a delimiter, and reports whether it has the usual form and was unknown.
func (s *Skimmer) learn(k int, startsTag bool) bool {
	stretch, ok := parseStretch(s.index.StretchAt(k), startsTag, &s.names)
	return ok && s.index.Learn(k, startsTag, stretch)
}

func parseStretch(text []byte, startsTag bool, names *nameCache) (s scan.Stretch, usual bool) {
	first, last := text[0], text[len(text)-1]
	rest, hasValue := bytes.CutSuffix(text[1:len(text)-1], []byte("="))
	if first == '>' || startsTag != (first == '<') || last == '<' || hasValue == (last == '>') || bytes.IndexByte(rest, '=') >= 0 {
		return s, false
	}
	var name []byte
	if startsTag {
		if len(rest) > 0 && rest[0] == '/' {
			s.Flags, rest = isEndTag, rest[1:]
		}
		if len(rest) == 0 || !isLetter(rest[0]) {
			return s, false
		}
		name, rest = cutName(rest)
		element := names.meaningOf(name).element
		s.Element, s.IsLast = uint8(element), contents[element] != markup
	}
	for len(rest) > 0 {
		if name, rest = cutName(rest); len(name) == 0 {
			rest = rest[1:]
		} else if attr := names.meaningOf(name).attr; hasValue && len(rest) == 0 {
			s.Slot, s.Attrs = uint8(attr), s.Attrs|uint32(attr.set())
			return s, true
		} else if s.Attrs |= uint32(attr.set()); attr.set()&valued != 0 { // its slot would keep an old value
			return s, false
		}
	}
	return s, !hasValue
}

func cutName(b []byte) (name, rest []byte) {
	for i, c := range b {
		if byteSets[c]&(space|slash) != 0 {
			return b[:i], b[i:]
		}
	}
	return b, nil
}
