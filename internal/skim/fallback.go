package skim

import (
	"bytes"

	"golang.org/x/net/html/atom"
)

// maxFallback is how much is kept of what a page offers to a reader without scripts or frames.
const maxFallback = 1 << 20

func holdsFallback(e Element) bool { return e.Atom() == atom.Noscript || e.Atom() == atom.Noframes }

// keepFallback takes the content of a noscript or a noframes, unless that only asks for a better browser.
func (f *filter) keepFallback(content []byte) {
	const longestNotice = 1 << 10
	if f.templates > 0 || len(content) < longestNotice && (mentions(content, "javascript") || mentions(content, "frames")) {
		return
	}
	f.fallback = append(f.fallback, content[:min(len(content), maxFallback-len(f.fallback))]...)
}

// mentions reports whether the text between the tags of b has a word, in any case.
func mentions(b []byte, word string) bool {
	for len(b) > 0 {
		text, tag, _ := bytes.Cut(b, []byte("<"))
		for i, c := range text {
			if c|0x20 == word[0] && hasPrefixFold(text[i:], word) {
				return true
			}
		}
		_, b, _ = bytes.Cut(tag, []byte(">"))
	}
	return false
}

// ReadFallback goes on with the last page: it sends the events of what its noscript and noframes elements held,
// for when they are its only content. parsed is nil if that page came as bytes.
func (s *Skimmer) ReadFallback(parsed *Parsed) {
	from := &s.out
	if parsed != nil {
		from, s.decoder.charset, s.tag.decoder, s.lookedAhead = &parsed.out, nil, &s.decoder, 0
	}
	if len(from.fallback) == 0 {
		return
	}
	s.borrow(bytes.Clone(from.fallback))
	s.out.reset(from.handler)
	s.readAll()
	s.letGo()
}
