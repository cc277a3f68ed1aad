package text

import (
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"github.com/pageclass/pageclass/internal/scan"
)

func split(s *Splitter, text string) (tokens []string) {
	s.Split([]byte(text))
	for i := 0; i < len(s.Bounds); i += 2 {
		tokens = append(tokens, string(s.Folded[s.Bounds[i]:s.Bounds[i+1]]))
	}
	return tokens
}

func TestSplit(t *testing.T) {
	assert.Equal(t,
		[]string{"цена", "1", "2", "$", ".", "g", string(rune(ModelByte)), "don", "t", "купить", "a", string(rune(InvalidByte)), "b", "größe"},
		split(new(Splitter), "Цена:\u00A01 299,90₽. G400 don't — ку\u00ADпить a\xFFb Größe"))
}

// plainSplit is the definition of what a Splitter finds.
type plainSplit struct {
	tokens  []string
	starts  []int
	letters Letters
	invalid int
}

var (
	wordPattern   = regexp.MustCompile(`^\pL[\pL\p{Cf}\p{Mn}]*`)
	numberPattern = regexp.MustCompile(`^[0-9]+([.,][0-9]+)*`)
	yearPattern   = regexp.MustCompile(`^20[0-4][0-9]$`)
)

func splitPlainly(text string) (p plainSplit) {
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		word, number, token := wordPattern.FindString(text[i:]), numberPattern.FindString(text[i:]), ""
		switch {
		case word != "":
			token, size = foldPlainly(word), len(word)
			for _, r := range strings.Map(foldLetter, word) {
				p.letters[scriptOf(r)]++
			}
		case number != "":
			token, size = foldNumber(text[:i], number), len(number)
		case r == '!' || r == '?':
			token = string(r)
		case r == '.' || r == '…' || r == '。':
			token = string(StopByte)
		case unicode.Is(unicode.Sc, r):
			token = string(CurrencyByte)
		case r == utf8.RuneError:
			token = string(rune(InvalidByte))
			p.invalid++
		}
		if token != "" {
			p.tokens, p.starts = append(p.tokens, token), append(p.starts, i)
		}
		i += size
	}
	return p
}

func foldPlainly(word string) string {
	room := len(word)
	if strings.ContainsFunc(word, isAccent) {
		word = norm.NFC.String(word)
	}
	word = strings.Map(foldLetter, word)
	return word[:min(len(word), room)]
}

// foldLetter drops what is no letter.
func foldLetter(r rune) rune {
	switch {
	case !unicode.IsLetter(r):
		return -1
	case r == 'ё' || r == 'Ё':
		return 'е'
	}
	return unicode.ToLower(r)
}

func foldNumber(before, number string) string {
	switch last, _ := utf8.DecodeLastRuneInString(before); {
	case last < utf8.RuneSelf && unicode.IsLetter(last):
		return string(rune(ModelByte))
	case yearPattern.MatchString(number):
		return string(rune(YearByte))
	}
	return number[:1]
}

// FuzzSplitter holds a Splitter to the definition, with a block's edge before each byte of the text in turn.
func FuzzSplitter(f *testing.F) {
	for _, seed := range []string{
		"", "abcdefgh[ijk ABCXYZ@`{ tail", "Приветствую ВАС, ЁЖ и Объём", "mixedсмесьé\u00ADx \u00ADy", "яяяя\xD0 \xB0\uFFFD\xF0\x9F",
		"G400 я400 2024 2050 20245 2024.5 2024. 1,299.90, 1..2 x2024", "$5 €6 7₽ Why? Stop! so… 終わり。かな", "и\u0306 Е\u0308 か\u3099 e\u0301\u200B",
		"İSTANBUL \u212Aelvin ȺȺ ẞ 𐐀𐐨 a😀b", strings.Repeat("Long", 40) + strings.Repeat("Я", 70) + "\u00AD",
	} {
		f.Add(seed)
	}
	var s Splitter // one for all, so that what a text leaves behind shows
	f.Fuzz(func(t *testing.T, text string) {
		text = text[:min(len(text), MaxText-scan.Block)]
		want := splitPlainly(text)
		for shift := range scan.Block {
			require.Equal(t, want.tokens, split(&s, strings.Repeat(" ", shift)+text), "shifted by %d", shift)
			require.Equal(t, want.letters, s.Letters, "shifted by %d", shift)
			require.Equal(t, want.invalid, s.Invalid, "shifted by %d", shift)
			for i, start := range want.starts {
				require.Equal(t, [2]int{i, i + 1}, [2]int{s.TokensBefore(shift + start), s.TokensBefore(shift + start + 1)})
			}
		}
	})
}
