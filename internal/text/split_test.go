package text

import (
	"bytes"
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

// longestEntry knows a few words of Chinese and Japanese.
func longestEntry(text []byte) int {
	for _, entry := range []string{"カートに入れる", "カート", "购物车", "购物", "円"} {
		if bytes.HasPrefix(text, []byte(entry)) {
			return len(entry)
		}
	}
	return 0
}

func TestSplitTakesTheLongestEntry(t *testing.T) {
	assert.Equal(t,
		[]string{"请加", "入", "购物车", "购物", "app", "カートに入れる", "カート", "5", "円", "です"},
		split(&Splitter{LongestEntry: longestEntry}, "请加入购物车购物Appカートに入れるカート500円です"))
}

// cutPlainly is the definition of how a word is cut where it has Chinese or Japanese.
func cutPlainly(word string) (parts []string) {
	for word != "" {
		size := longestEntry([]byte(word))
		if size == 0 {
			first, _ := utf8.DecodeRuneInString(word)
			unspaced, letters := IsUnspaced(string(first)), 0
			for size < len(word) {
				r, width := utf8.DecodeRuneInString(word[size:])
				if IsUnspaced(string(r)) != unspaced || unspaced && (letters == 2 || longestEntry([]byte(word[size:])) > 0) {
					break
				}
				size, letters = size+width, letters+1
			}
		}
		parts, word = append(parts, word[:size]), word[size:]
	}
	return parts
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
		"请加入购物车购物Appカートに入れるカート500円です", strings.Repeat("购物车漢", 20), "カートに入れ 购\u200B物 я円я",
		"İSTANBUL \u212Aelvin ȺȺ ẞ 𐐀𐐨 a😀b", strings.Repeat("Long", 40) + strings.Repeat("Я", 70) + "\u00AD",
	} {
		f.Add(seed)
	}
	var s Splitter // one for all, so that what a text leaves behind shows
	cutting := Splitter{LongestEntry: longestEntry}
	f.Fuzz(func(t *testing.T, text string) {
		text = text[:min(len(text), MaxText-scan.Block)]
		want := splitPlainly(text)
		var wantCut []string
		for _, token := range want.tokens {
			wantCut = append(wantCut, cutPlainly(token)...)
		}
		// Cuts are made before folding, so the definition holds where folding moves no letter.
		isRegular := !strings.ContainsFunc(text, func(r rune) bool {
			return unicode.In(r, unicode.Cf, unicode.Mn) || utf8.RuneLen(unicode.ToLower(r)) != utf8.RuneLen(r)
		})
		for shift := range scan.Block {
			if cut := split(&cutting, strings.Repeat(" ", shift)+text); isRegular {
				require.Equal(t, wantCut, cut, "shifted by %d", shift)
			}
			require.Equal(t, want.tokens, split(&s, strings.Repeat(" ", shift)+text), "shifted by %d", shift)
			require.Equal(t, want.letters, s.Letters, "shifted by %d", shift)
			require.Equal(t, want.invalid, s.Invalid, "shifted by %d", shift)
			for i, start := range want.starts {
				require.Equal(t, [2]int{i, i + 1}, [2]int{s.TokensBefore(shift + start), s.TokensBefore(shift + start + 1)})
			}
		}
	})
}
