package markup

import (
	"bytes"
	"encoding/hex"
	"html"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

type tokenKind uint8

const (
	end tokenKind = iota
	openObject
	openArray
	closing // of either
	colon
	comma
	quoted // a string, with its escapes but not its quotes
	bare   // a number, a literal or any other word
)

type token struct {
	kind tokenKind
	text []byte
}

// lexer cuts what is more or less JSON into tokens.
type lexer struct{ rest []byte }

var punctuation = [256]tokenKind{
	'{': openObject, '[': openArray, '}': closing, ']': closing, ':': colon, ',': comma, '"': quoted,
}

// next returns the next token. A value that the end of the script cuts short is dropped: 12 may have been 125.
func (l *lexer) next() token {
	for len(l.rest) > 0 {
		switch c := l.rest[0]; {
		case c <= ' ':
			l.rest = l.rest[1:]
		case c == '"':
			return l.quoted()
		case punctuation[c] != end:
			l.rest = l.rest[1:]
			return token{kind: punctuation[c]}
		case bytes.HasPrefix(l.rest, []byte("/*")):
			_, l.rest, _ = bytes.Cut(l.rest[2:], []byte("*/"))
		case bytes.HasPrefix(l.rest, []byte("//")):
			_, l.rest, _ = bytes.Cut(l.rest, []byte("\n"))
		default:
			return l.bare()
		}
	}
	return token{}
}

func (l *lexer) bare() token {
	s := l.rest
	for i, c := range s {
		if c <= ' ' || punctuation[c] != end {
			l.rest = s[i:]
			return token{bare, s[:i]}
		}
	}
	l.rest = nil
	return token{}
}

func (l *lexer) quoted() token {
	s := l.rest[1:]
	for i := 0; ; i++ {
		n := bytes.IndexByte(s[i:], '"')
		if n < 0 {
			l.rest = nil
			return token{}
		}
		if i += n; !endsInEscape(s[:i]) && mayFollowString(s[i+1:]) {
			l.rest = s[i+1:]
			return token{quoted, s[:i]}
		}
	}
}

func endsInEscape(s []byte) (odd bool) {
	for i := len(s) - 1; i >= 0 && s[i] == '\\'; i-- {
		odd = !odd
	}
	return odd
}

// mayFollowString tells a closing quote from one that a page did not escape, as in "a 27" screen".
func mayFollowString(s []byte) bool {
	for i, c := range s {
		switch c {
		case ' ', '\t':
		case ',', ':', '}', ']', '\n', '\r':
			return true
		case '/':
			return bytes.HasPrefix(s[i:], []byte("//")) || bytes.HasPrefix(s[i:], []byte("/*"))
		default:
			return c == '"' && i > 0
		}
	}
	return true
}

// nextValue is like next, but where a value is missing it leaves the brace that closes the object.
func (l *lexer) nextValue() token {
	before := l.rest
	t := l.next()
	if t.kind == closing {
		l.rest = before
	}
	return t
}

// skip passes the value that starts with t.
func (l *lexer) skip(t token) {
	for depth := 0; ; t = l.next() {
		switch t.kind {
		case openObject, openArray:
			depth++
		case closing:
			depth--
		}
		if depth <= 0 || t.kind == end {
			return
		}
	}
}

// decode returns the start of a string's text, with no escapes or entities and with its spaces tidied.
func decode(raw []byte) string {
	const longestEscape = len(`\u0000`)
	raw = raw[:min(len(raw), longestEscape*maxText)]
	if isPlain(raw) {
		return string(raw)
	}
	text := unescapeEntities(unescape(raw))
	text = strings.Join(strings.FieldsFunc(text, isBlank), " ")
	if len(text) > maxText {
		text = strings.Clone(text[:maxText])
	}
	return strings.TrimSpace(strings.ToValidUTF8(text, ""))
}

func isBlank(r rune) bool { return r < ' ' || unicode.IsSpace(r) }

// isPlain reports whether a string is short, tidy ASCII with nothing to decode, as most are.
func isPlain(raw []byte) bool {
	last := byte(' ')
	for _, c := range raw {
		if c < ' ' || c >= utf8.RuneSelf || c == '\\' || c == '&' || c == ' ' && last == ' ' {
			return false
		}
		last = c
	}
	return last != ' ' && len(raw) <= maxText
}

// unescapeEntities leaves an address as it is, lest the "&reg" of "&region=" become a sign.
func unescapeEntities(text string) string {
	if strings.HasPrefix(text, "http") || strings.HasPrefix(text, "/") {
		return strings.ReplaceAll(text, "&amp;", "&")
	}
	return html.UnescapeString(html.UnescapeString(text)) // templates often escape twice
}

func unescape(raw []byte) string {
	text := make([]byte, 0, len(raw))
	for {
		before, after, _ := bytes.Cut(raw, []byte(`\`))
		text = append(text, before...)
		if len(after) == 0 {
			return string(text)
		}
		if r, ok := codeUnit(raw[len(before):]); ok {
			raw = after[len("u0000"):]
			if low, _ := codeUnit(raw); utf16.DecodeRune(r, low) != unicode.ReplacementChar {
				r, raw = utf16.DecodeRune(r, low), raw[len(`\u0000`):]
			}
			text = utf8.AppendRune(text, r)
			continue
		}
		c := after[0]
		if strings.IndexByte("bfnrt", c) >= 0 {
			c = ' '
		}
		text, raw = append(text, c), after[1:]
	}
}

// codeUnit reads the escape of the form \u0000 with which s may start.
func codeUnit(s []byte) (unit rune, ok bool) {
	if len(s) < len(`\u0000`) || s[0] != '\\' || s[1] != 'u' {
		return 0, false
	}
	var b [2]byte
	if _, err := hex.Decode(b[:], s[2:6]); err != nil {
		return 0, false
	}
	return rune(b[0])<<8 | rune(b[1]), true
}
