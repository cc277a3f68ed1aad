package skim

import (
	"encoding/binary"
	"math/bits"

	"golang.org/x/net/html/atom"
)

// readTag reads a tag of any form from its name on, however long it is.
func (s *Skimmer) readTag(isEnd bool) {
	s.tag.reset(s.readName(space | slash | tagEnd).element)
	if complete, selfClosing := s.readAttributes(); complete {
		s.takeTag(isEnd, selfClosing)
	}
}

// takeTag sends s.tag on, and then reads the element's content where that is not markup.
func (s *Skimmer) takeTag(isEnd, selfClosing bool) {
	switch {
	case isEnd:
		s.emitEndTag(s.tag.Element)
	case contents[s.tag.Element] == markup:
		s.emitStartTag()
	default:
		s.readSpecial(selfClosing)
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
		keep(&s.tag, attr, value)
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

const maxNameLen = 15 // longer than any name that means something

// readName reads a name of at least one byte.
func (s *Skimmer) readName(end byteSet) name {
	s.startRun(maxNameLen)
	s.pos++
	s.seekAny(end)
	return s.names.meaningOf(s.endRun())
}

// nameCache remembers the meaning of names of up to eight bytes, keyed by those bytes.
type nameCache [1 << 9]cachedName

type cachedName struct {
	key uint64
	name
}

// meaningOf returns that of a name that is not empty, and has eight bytes of capacity.
func (c *nameCache) meaningOf(b []byte) name {
	switch {
	case len(b) >= maxNameLen:
		return name{}
	case len(b) > 8 || b[0] == 0:
		return meaningOf(b)
	}
	x := binary.LittleEndian.Uint64(b[:8]) << (uint(-8*len(b)) & 63)
	entry := &c[(x>>32^x)*0x9E3779B97F4A7C15>>55]
	if entry.key != x {
		entry.learn(x)
	}
	return entry.name
}

func (c *cachedName) learn(key uint64) {
	var b [8]byte
	binary.LittleEndian.PutUint64(b[:], key)
	c.key, c.name = key, meaningOf(b[bits.TrailingZeros64(key)/8:])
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
