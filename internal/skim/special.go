package skim

import (
	"bytes"

	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/scan"
)

const (
	// maxLookahead is how far an end tag may be before its element counts as never closed.
	maxLookahead = 1 << 20
	// maxVainLookahead keeps time linear on a page made of unclosed or nested elements. Past it, they count as never closed.
	maxVainLookahead = 4 * maxLookahead
	maxTitle         = 16 << 10
)

// readSpecial reads an element whose content is not ordinary markup, from the end of its start tag.
func (s *Skimmer) readSpecial(selfClosing bool) {
	element := s.tag.Element
	name, content := element.Atom().String(), contents[element]
	isLinkedData := s.tag.opensLinkedData() // now, as looking ahead may move the tag's values
	isShown := s.out.templates == 0 && s.tag.opensShadowRoot()
	s.emitStartTag()
	if isShown {
		return
	}

	trusted := content == code && !selfClosing || content == inert && s.out.templates > 1
	if !trusted && (content == endless || s.lookedAhead >= maxVainLookahead || !s.isClosed(name)) {
		s.outcome.Mended++
		if content == plainText && !selfClosing {
			s.readText()
		}
		s.emitEndTag(element)
		return
	}

	switch {
	case content == inert:
	case content == plainText:
		s.startRun(maxTitle)
		s.seekEndTag(name)
		s.emitText(s.endRun())
	case isLinkedData:
		s.startRun(maxLinkedData)
		s.seekScriptEnd()
		s.emitLinkedData(s.endRun())
	case holdsFallback(element):
		s.startRun(maxFallback)
		s.seekEndTag(name)
		content := s.endRun()
		if s.out.keepFallback(content); s.waiting.open && s.useMetaIn(content) {
			s.stopWaiting()
		}
	case element.Atom() == atom.Script:
		s.seekScriptEnd()
	default:
		s.seekEndTag(name)
	}
}

// isClosed looks ahead for the end tag of the element just opened, passing
// over those that belong to later elements of the same name.
func (s *Skimmer) isClosed(name string) bool {
	longest := len("</>") + len(name)
	seen, firstEnd, skipped := 0, -1, 0
	defer func() { s.lookedAhead += seen - skipped }() // all but what the element holds will be read again
	for depth := 1; seen < maxLookahead; {
		ahead := s.peek(seen + longest)
		ahead = ahead[:min(len(ahead), maxLookahead)]
		if seen += scan.Find(ahead[seen:], '<'); seen == len(ahead) {
			if s.err != nil {
				return false
			}
			continue
		}
		switch tag := s.peek(seen + longest)[seen:]; {
		case startsTag(tag, "<", name):
			depth++
		case startsTag(tag, "</", name):
			if firstEnd < 0 {
				firstEnd = seen
			}
			if depth--; depth == 0 {
				skipped = firstEnd
				return true
			}
		}
		seen++
	}
	return false
}

// startsTag reports whether b starts with opener and then the whole of name, in any case.
func startsTag(b []byte, opener, name string) bool {
	end := len(opener) + len(name)
	if len(b) <= end || string(b[:len(opener)]) != opener {
		return false
	}
	for i := range len(name) {
		if b[len(opener)+i]|0x20 != name[i] {
			return false
		}
	}
	return byteSets[b[end]]&(space|slash|tagEnd) != 0
}

func (s *Skimmer) seekEndTag(name string) {
	for s.seek('<') && !startsTag(s.peek(len("</>")+len(name)), "</", name) {
		s.pos++
	}
}

// seekScriptEnd moves to the end tag of a script. After "<!--", a nested
// "<script>" hides the next "</script>" (HTML standard, 13.2.5.18 to 13.2.5.31).
func (s *Skimmer) seekScriptEnd() {
	const (
		plain = iota
		escaped
		doubleEscaped
	)
	for state := plain; state == plain && s.seek('<') || state != plain && s.seekAny(dashOrTagStart); s.pos++ {
		switch b := s.peek(len("</script>")); {
		case startsTag(b, "</", "script"):
			if state != doubleEscaped {
				return
			}
			state = escaped
		case state == plain:
			if bytes.HasPrefix(b, []byte("<!--")) {
				state = escaped
			}
		case bytes.HasPrefix(b, []byte("-->")):
			state = plain
		case state == escaped && startsTag(b, "<", "script"):
			state = doubleEscaped
		case state == escaped && b[0] == '<' && len(b) > 1 && b[1] != '/' && !isLetter(b[1]):
			state = plain // as x/net/html has it, though not the standard
		}
	}
}
