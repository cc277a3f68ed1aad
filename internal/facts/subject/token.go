package subject

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// token is a word, with any marks that join its parts, as in "DMC-TZ10".
// Where a script has no spaces it is a stretch of one script, or a single Han character.
type token struct {
	from, to int
	key      uint32 // a hash of its letters and digits, in any case
	script   script
	shape    shape
}

type script uint8

const (
	noScript script = iota
	latin           // with digits
	otherAlphabet
	han
	hiragana
	katakana
)

type shape uint8

const (
	capitalised shape = 1 << iota
	innerCapital
	hasLower
	hasDigit
)

func (t token) isUnspaced() bool { return t.script >= han }
func (t token) isLower() bool    { return t.shape == hasLower }
func (t token) isNumber() bool   { return t.shape == hasDigit }

func scriptOf(r rune) script {
	switch {
	case r < utf8.RuneSelf:
		if isLetter(byte(r)) || isDigit(byte(r)) {
			return latin
		}
		return noScript
	case 0x400 <= r && r < 0x482:
		return otherAlphabet
	case 0x4E00 <= r && r <= 0x9FFF:
		return han
	case 0x3041 <= r && r <= 0x3096:
		return hiragana
	case 0x30A1 <= r && r <= 0x30FE && r != '・':
		return katakana
	case !unicode.IsLetter(r):
		return noScript
	case r < 0x370:
		return latin
	}
	return otherAlphabet
}

func isDigit(b byte) bool  { return b-'0' < 10 }
func isLetter(b byte) bool { return b|0x20-'a' < 26 }

func runeAt(text string, at int) (rune, int) {
	if at < len(text) && text[at] < utf8.RuneSelf {
		return rune(text[at]), 1
	}
	return utf8.DecodeRuneInString(text[at:])
}

// nextToken returns the first token from a place on. It has no script if there is none.
func nextToken(text string, at int) (t token) {
	for at < len(text) {
		r, size := runeAt(text, at)
		switch s := scriptOf(r); {
		case s == noScript && t.script == noScript:
		case s == noScript:
			if at > t.to || t.isUnspaced() || !isJoiner(r) {
				return t
			}
		case t.script == noScript:
			t.from, t.script = at, s
			t.add(r, at+size, capitalised)
		case s == han || s != t.script && max(s, t.script) >= han:
			return t
		default:
			t.add(r, at+size, innerCapital)
		}
		at += size
	}
	return t
}

func isJoiner(r rune) bool {
	return r == '-' || r == '.' || r == '\'' || r == '’' || r == '‑' || r == '&' || r == '_'
}

// add takes in a character. capital is the shape that it gives if it is one.
func (t *token) add(r rune, end int, capital shape) {
	switch {
	case 'a' <= r && r <= 'z', 'а' <= r && r <= 'я':
		t.shape |= hasLower
	case '0' <= r && r <= '9':
		t.shape |= hasDigit
	case t.isUnspaced():
	case unicode.IsUpper(r):
		t.shape, r = t.shape|capital, unicode.ToLower(r)
	default:
		t.shape |= hasLower
	}
	t.key, t.to = mix(t.key, uint32(r)), end
}

func mix(hash, next uint32) uint32 { return (bits.RotateLeft32(hash, 5) ^ next) * 0x9E3779B1 }
