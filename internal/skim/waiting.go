package skim

import (
	"bytes"

	"golang.org/x/net/html/atom"
)

// waitingRoom holds the events that come before a page has named its encoding,
// as undecoded bytes. They wait for a <meta>, for the first text of the body,
// or until there are too many.
type waitingRoom struct {
	open   bool
	inBody bool
	events []heldEvent
	bytes  []byte
	tag    Tag
}

const (
	maxHeldEvents = 8 << 10
	maxHeldBytes  = 1 << 20
)

type heldKind uint8

const (
	heldText heldKind = iota
	heldAttr          // belongs to the next heldStartTag
	heldStartTag
	heldEndTag
	heldLinkedData
)

type heldEvent struct {
	kind    heldKind
	element Element
	attr    Attr
	end     int // of its bytes, which start where those of the event before end
}

// hold reports whether the event was held. If not, the wait is over and the caller sends it on.
func (s *Skimmer) hold(event heldEvent, raw []byte) bool {
	if w := &s.waiting; len(w.events) >= maxHeldEvents || len(w.bytes) >= maxHeldBytes {
		s.stopWaiting()
		return false
	}
	s.waiting.add(event, raw)
	return true
}

func (w *waitingRoom) add(event heldEvent, raw []byte) {
	w.bytes = append(w.bytes, raw...)
	event.end = len(w.bytes)
	w.events = append(w.events, event)
}

func (s *Skimmer) holdText(raw []byte) bool {
	if s.waiting.inBody && len(bytes.TrimSpace(raw)) > 0 {
		s.stopWaiting()
		return false
	}
	return s.hold(heldEvent{kind: heldText}, raw)
}

func (s *Skimmer) holdStartTag() bool {
	if s.useMeta(&s.tag) {
		s.stopWaiting()
		return false
	}
	s.waiting.inBody = s.waiting.inBody || s.tag.Element.Atom() == atom.Body
	for rest := s.tag.Attrs; rest != 0; {
		a := rest.Pop()
		s.waiting.add(heldEvent{kind: heldAttr, attr: a}, s.tag.Raw(a))
	}
	return s.hold(heldEvent{kind: heldStartTag, element: s.tag.Element}, nil)
}

// stopWaiting sends on whatever was held.
func (s *Skimmer) stopWaiting() {
	w := &s.waiting
	w.open, w.inBody = false, false
	w.tag.decoder = &s.decoder
	w.tag.reset(0)
	start := 0
	for _, event := range w.events {
		raw := w.bytes[start:event.end]
		start = event.end
		switch event.kind {
		case heldText:
			s.emitText(raw)
		case heldAttr:
			keep(&w.tag, event.attr, raw)
		case heldStartTag:
			w.tag.Element = event.element
			s.out.startTag(&w.tag)
			w.tag.reset(0)
		case heldEndTag:
			s.out.endTag(event.element)
		case heldLinkedData:
			s.out.linkedData(s.decoder.decodeScript(&s.text, raw))
		}
	}
	w.events, w.bytes = w.events[:0], w.bytes[:0]
}
