package skim

import (
	"encoding/binary"

	"golang.org/x/net/html/atom"
)

// readStartTag reads a tag from its name on, and then the element's content where that is not markup.
func (s *Skimmer) readStartTag() {
	s.tag.Attrs = 0
	s.tag.Element = s.readName(space | slash | tagEnd).element
	complete, selfClosing := s.readAttributes()
	switch {
	case !complete:
	case contents[s.tag.Element] == markup:
		s.emitStartTag()
	default:
		s.readSpecial(selfClosing)
	}
}

func (s *Skimmer) readEndTag() {
	s.tag.Attrs = 0
	element := s.readName(space | slash | tagEnd).element
	if complete, _ := s.readAttributes(); complete {
		s.emitEndTag(element)
	}
}

// readAttributes reads to the end of a tag, which a cut page may lack.
func (s *Skimmer) readAttributes() (complete, selfClosing bool) {
	for s.seekAny(nonSpace) {
		switch s.buf[s.pos] {
		case '>':
			s.pos++
			return true, selfClosing
		case '/':
			s.pos++
			selfClosing = true
			continue
		}
		attr := s.readName(space | slash | tagEnd | equals).attr
		var value []byte
		selfClosing = false
		if s.seekAny(nonSpace) && s.buf[s.pos] == '=' {
			s.pos++
			value, selfClosing = s.readValue()
		}
		if s.tag.wants(attr) {
			s.tag.set(attr, value)
		}
	}
	return false, false
}

// readValue also reports whether a bare value took in the slash of a "/>".
func (s *Skimmer) readValue() (value []byte, endsInSlash bool) {
	if !s.seekAny(nonSpace) {
		return nil, false
	}
	quote := s.buf[s.pos]
	if quote != '"' && quote != '\'' {
		s.startRun(maxRawValue)
		s.seekAny(space | tagEnd)
		value = s.endRun()
		return value, len(value) > 0 && value[len(value)-1] == '/'
	}
	s.pos++
	s.startRun(maxRawValue)
	closed := s.seek(quote)
	value = s.endRun()
	if closed {
		s.pos++
	}
	return value, false
}

// name is what a name means, as that of an element and as that of an attribute.
type name struct {
	element Element
	attr    Attr
}

const maxNameLen = 16 // longer than any name that means something

// readName reads a name of at least one byte.
func (s *Skimmer) readName(end byteSet) name {
	s.startRun(maxNameLen)
	s.pos++
	s.seekAny(end)
	return s.names.lookUp(s.endRun())
}

// nameCache remembers the meaning of names of up to eight bytes, keyed by those bytes.
type nameCache [1 << 9]struct {
	key uint64
	len uint8
	name
}

func (c *nameCache) lookUp(b []byte) name {
	if len(b) > 8 || cap(b) < 8 {
		return meaningOf(b)
	}
	key := binary.LittleEndian.Uint64(b[:8]) << (64 - 8*len(b))
	entry := &c[key*0x9E3779B97F4A7C15>>(64-9)]
	if entry.key != key || int(entry.len) != len(b) {
		entry.key, entry.len, entry.name = key, uint8(len(b)), meaningOf(b)
	}
	return entry.name
}

func meaningOf(b []byte) name {
	var buf [maxNameLen]byte
	lower := buf[:len(b)]
	for i, c := range b {
		if isLetter(c) {
			c |= 0x20
		}
		lower[i] = c
	}
	return name{ElementOf(atom.Lookup(lower)), attrNamed(string(lower))}
}
