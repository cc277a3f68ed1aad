package text

import (
	"cmp"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/russian"
	"golang.org/x/text/unicode/norm"
)

// AppendFolded appends word to dst in lower case, with ё as е and no invisible characters.
func AppendFolded(dst, word []byte) []byte {
	start := len(dst)
	for i := 0; i < len(word); {
		if c := word[i]; c < utf8.RuneSelf {
			dst = append(dst, c|0x20)
			i++
			continue
		}
		r, size := decodeRune(word[i:])
		i += size
		switch {
		case 'А' <= r && r <= 'я':
			if r < 'а' {
				r += 'а' - 'А'
			}
			dst = append(dst, 0xC0|byte(r>>6), 0x80|byte(r&0x3F))
		case r == 'ё' || r == 'Ё':
			dst = append(dst, "е"...)
		case !invisible(r):
			dst = utf8.AppendRune(dst, unicode.ToLower(r))
		case !norm.NFC.IsNormal(word): // a letter and its accent written apart, as in и + ˘
			return AppendFolded(dst[:start], norm.NFC.Bytes(word))
		}
	}
	return dst
}

// decodeRune is utf8.DecodeRune, quick for Cyrillic.
func decodeRune(b []byte) (rune, int) {
	if len(b) > 1 && b[0]&^1 == 0xD0 && b[1]&0xC0 == 0x80 {
		return rune(b[0]&0x1F)<<6 | rune(b[1]&0x3F), 2
	}
	return utf8.DecodeRune(b)
}

// Stem returns the Snowball stem of a folded word. The word's script picks the
// stemmer, since Russian pages are full of Latin brand names.
func Stem(word string) string {
	switch scriptOf([]byte(word)) {
	case latin:
		return english.Stem(word, true)
	case cyrillic:
		return cmp.Or(russian.Stem(word, true), word) // it leaves nothing of "ейш"
	default:
		return word
	}
}

// IsStopWord reports whether a folded word is on Snowball's English or Russian stop list.
func IsStopWord(word []byte) bool {
	const longest = len("конечно")
	return len(word) <= longest && (english.IsStopWord(string(word)) || russian.IsStopWord(string(word)))
}
