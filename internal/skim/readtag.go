package skim

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"golang.org/x/net/html/atom"
)

// readStartTag reads a tag from its name on, and then the element's content where that is not markup.
func (s *Skimmer) readStartTag() {
	complete, selfClosing := s.readTag()
	switch {
	case !complete:
	case contents[s.tag.Element] == markup && !s.waiting.open && s.out.templates == 0:
		s.out.handler.StartTag(&s.tag)
	case contents[s.tag.Element] == markup:
		s.emitStartTag()
	default:
		s.readSpecial(selfClosing)
	}
}

func (s *Skimmer) readEndTag() {
	if b := s.buf[s.pos:]; len(b) > 8 && !s.waiting.open {
		x := binary.LittleEndian.Uint64(b)
		if n := nameLen(x); b[n] == '>' {
			s.pos += n + 1
			s.out.endTag(s.names.lookUp(x, n).element)
			return
		}
	}
	if complete, _ := s.readTag(); complete {
		s.emitEndTag(s.tag.Element)
	}
}

// readTag reads into s.tag. It takes as much as has the usual form, name="value" within the
// window, at twice the speed of the rules for all forms, and leaves the rest to those.
func (s *Skimmer) readTag() (complete, selfClosing bool) {
	const lookahead = 16 // a space, eight bytes of a name, and what follows
	b, i := s.buf, s.pos
	s.tag.Attrs = 0
	if i+lookahead > len(b) {
		return s.readAnyTag()
	}
	x := binary.LittleEndian.Uint64(b[i:])
	n := nameLen(x)
	if i += n; b[i] != '>' && b[i] != ' ' {
		return s.readAnyTag()
	}
	s.tag.Element = s.names.lookUp(x, n).element

	for i+lookahead <= len(b) {
		if b[i] == '>' {
			s.pos = i + 1
			return true, false
		}
		if b[i] != ' ' || b[i+1] <= ' ' {
			if byteSets[b[i]] != space {
				break
			}
			if byteSets[b[i+1]] == space { // an attribute on a line of its own
				i++
				continue
			}
		}
		x := binary.LittleEndian.Uint64(b[i+1:])
		n := nameLen(x)
		attr, end := otherAttr, i+1+n
		if b[end] == '=' {
			attr = s.names.lookUp(x, n).attr
		} else {
			for ; n == 8 && end+lookahead <= len(b); end += n {
				n = nameLen(binary.LittleEndian.Uint64(b[end:]))
			}
			if n = end - i - 1; n == len("http-equiv") && b[i+1]|0x20 == 'h' {
				break // the one long name that means something
			}
		}
		if n == 0 || b[end] != '=' || b[end+1] != '"' {
			break
		}
		value := b[end+2:]
		size := bytes.IndexByte(value, '"')
		if size < 0 {
			break
		}
		s.tag.set(attr, value[:min(size, maxRawValue)])
		i = end + 2 + size + 1
	}
	s.pos = i
	return s.readAttributes()
}

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// nameLen counts the bytes that start x before a space, a control character or one of "/<=>?".
func nameLen(x uint64) int {
	slashes, others := x^'/'*lowBits, x&^(3*lowBits)^'<'*lowBits
	ends := (x-'!'*lowBits)&^x | (slashes-lowBits)&^slashes | (others-lowBits)&^others
	return bits.TrailingZeros64(ends&highBits) / 8
}

func (s *Skimmer) readAnyTag() (complete, selfClosing bool) {
	s.tag.Element = s.readName(space | slash | tagEnd).element
	return s.readAttributes()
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
		s.tag.set(attr, value)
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
	b := s.endRun()
	if len(b) > 8 || cap(b) < 8 || b[0] == 0 {
		return meaningOf(b)
	}
	return s.names.lookUp(binary.LittleEndian.Uint64(b[:8]), len(b))
}

// nameCache remembers the meaning of names of up to eight bytes, keyed by those bytes.
type nameCache [1 << 9]cachedName

type cachedName struct {
	key uint64
	name
}

// lookUp returns the meaning of the first n bytes of x, the first of which is not NUL.
func (c *nameCache) lookUp(x uint64, n int) name {
	x <<= uint(-8*n) & 63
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
