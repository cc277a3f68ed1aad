package text

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsControl tells the characters that a terminal would obey and not show.
func IsControl(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// Printable replaces the control characters in a text, which could steer a terminal or reorder what is shown.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// PrintableJSON escapes the control characters that JSON encoders leave as they are: those outside ASCII.
func PrintableJSON(encoded []byte) []byte {
	needsEscape := func(r rune) bool { return r > '~' && IsControl(r) }
	if !bytes.ContainsFunc(encoded, needsEscape) {
		return encoded
	}
	var escaped []byte
	for _, r := range string(encoded) {
		if needsEscape(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped
}
