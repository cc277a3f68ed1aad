package text

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// Script is a set of letters that says something of a text's language.
type Script uint8

// The scripts.
const (
	Latin    Script = iota // ASCII
	Accented               // other Latin letters
	Russian                // the Russian alphabet, but for the hard sign, which it seldom uses
	Cyrillic               // other Cyrillic letters
	Han
	Kana
	OtherScript
	scriptCount
)

// Letters counts letters by script.
type Letters [scriptCount]int

// Total returns the number of letters.
func (l *Letters) Total() (n int) {
	for _, inScript := range l {
		n += inScript
	}
	return n
}

// runeClass is what a character other than ASCII does in a text. That of a letter has its script in the low bits.
type runeClass uint8

const (
	scriptBits runeClass = 1<<3 - 1
	letter     runeClass = 1 << 3
	unfolded   runeClass = 1 << 4 // a letter that folding changes

	separator    runeClass = 1 << 5
	invisible    runeClass = 2 << 5 // takes no room of its own: a soft hyphen, a joiner, an accent
	fullStop     runeClass = 3 << 5
	currencySign runeClass = 4 << 5
)

func classOf(r rune) runeClass {
	switch {
	case unicode.IsLetter(r) && foldRune(r) != r:
		return letter | unfolded | runeClass(scriptOf(foldRune(r)))
	case unicode.IsLetter(r):
		return letter | runeClass(scriptOf(r))
	case unicode.In(r, unicode.Cf, unicode.Mn):
		return invisible
	case r == '…' || r == '。':
		return fullStop
	case unicode.Is(unicode.Sc, r):
		return currencySign
	}
	return separator
}

func scriptOf(r rune) Script {
	switch {
	case r < utf8.RuneSelf:
		return Latin
	case 'а' <= r && r <= 'я' && r != 'ъ':
		return Russian
	case '一' <= r && r <= '\u9FFF' || r == '々':
		return Han
	case 'ぁ' <= r && r <= 'ヿ':
		return Kana
	case unicode.Is(unicode.Latin, r):
		return Accented
	case unicode.Is(unicode.Cyrillic, r):
		return Cyrillic
	}
	return OtherScript
}

func foldRune(r rune) rune {
	if r = unicode.ToLower(r); r == 'ё' {
		return 'е'
	}
	return r
}

// runeClasses remembers the classes of the characters met, which take searches of Unicode's tables.
type runeClasses [1 << 16]runeClass

func (c *runeClasses) of(r rune) runeClass {
	if uint32(r) < uint32(len(c)) && c[r] != 0 {
		return c[r]
	}
	return c.learn(r)
}

func (c *runeClasses) learn(r rune) runeClass {
	class := classOf(r)
	if int(r) < len(c) {
		c[r] = class
	}
	return class
}

// HasLetter reports whether b has a letter.
func HasLetter(b []byte) bool {
	return bytes.ContainsFunc(b, unicode.IsLetter)
}
