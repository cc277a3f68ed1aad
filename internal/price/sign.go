package price

import (
	_ "embed"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/width"

	"github.com/pageclass/pageclass/internal/phrase"
)

// Sign is a symbol, a code or a word for a currency.
type Sign struct {
	codes []string // the usual one is first
	// isDoubtful is set if it is more often something else, as "R", "KM" and "TOP" are.
	isDoubtful bool
}

// Usual returns the currency that the sign stands for where nothing says otherwise.
func (s *Sign) Usual() string { return s.codes[0] }

// MayMean reports whether the sign is written for a currency anywhere.
func (s *Sign) MayMean(code string) bool { return slices.Contains(s.codes, code) }

// IsAmbiguous reports whether several currencies share the sign.
func (s *Sign) IsAmbiguous() bool { return len(s.codes) > 1 }

// ParseSign returns the sign that is the whole of a markup value, such as "eur" or "руб.", or nil.
func ParseSign(value string) *Sign {
	if sign := wholeSign(value); sign != nil {
		return sign
	}
	return wholeSign(strings.ToUpper(value))
}

//go:embed words.txt
var wordFile string

// The lists of the word file: the multipliers, the codes that are also words, and then one for each currency.
// A word that two currencies share usually means the first.
var (
	multipliers = [...]int64{1e3, 1e4, 1e6, 1e8, 1e9}
	wordLists   = []string{
		"thousand", "ten-thousand", "million", "hundred-million", "billion", "ordinary",
		"aed", "bgn", "brl", "chf", "cny", "czk", "egp", "eur", "huf", "inr", "jpy",
		"krw", "kzt", "pkr", "pln", "ron", "rub", "byn", "sar", "thb", "tnd", "try", "twd", "uah", "usd", "vnd",
	}
	words = phrase.Embedded(wordFile, wordLists...)
)

const (
	ordinaryList      = len(multipliers)
	firstCurrencyList = ordinaryList + 1
	maxSignLength     = 16 // in bytes
)

type currencyTable struct {
	bySymbol        map[string]*Sign
	byWordLists     map[phrase.Lists]*Sign
	hasDecimalComma map[string]bool // in some country that uses the currency
}

var currencies = sync.OnceValue(func() *currencyTable {
	t := &currencyTable{map[string]*Sign{}, map[phrase.Lists]*Sign{}, map[string]bool{}}
	english := message.NewPrinter(language.English)
	// The symbols of English come first, as they say that a bare "$" is usually the US dollar.
	for tenders := currency.Query(); tenders.Next(); {
		t.addSymbol(tenders.Unit().String(), tenders.Unit())
		t.addSymbol(english.Sprint(currency.Symbol(tenders.Unit())), tenders.Unit())
	}
	for tenders := currency.Query(); tenders.Next(); {
		unit, local := tenders.Unit(), message.NewPrinter(mainLanguage(tenders.Region()))
		t.addSymbol(local.Sprint(currency.Symbol(unit)), unit)
		t.addSymbol(fmt.Sprint(currency.Symbol(unit)), unit)
		narrow := fmt.Sprint(currency.NarrowSymbol(unit))
		t.addSymbol(narrow, unit)
		if narrow == "$" {
			t.addSymbol(unit.String()[:1]+narrow, unit)
			t.addSymbol(unit.String()[:2]+narrow, unit)
			t.addSymbol(unit.String()[:2]+" "+narrow, unit)
			t.addSymbol(unit.String()+narrow, unit)
			t.addSymbol(unit.String()+" "+narrow, unit)
		}
		if unit != currency.USD && hasDecimalComma(local) { // the dollar is written the US way even where it is borrowed
			t.hasDecimalComma[unit.String()] = true
		}
	}
	t.addWords()
	return t
})

func (t *currencyTable) addSymbol(symbol string, unit currency.Unit) {
	symbol = strings.TrimRightFunc(symbol, func(r rune) bool { return r == '.' || unicode.Is(unicode.Cf, r) })
	if symbol == "" {
		return
	}
	isLatin := strings.TrimFunc(symbol, func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }) == ""
	isDoubtful := isLatin && len(symbol) <= 2 || words().AtStart(symbol).Lists&(1<<ordinaryList) != 0
	for _, form := range [...]string{width.Narrow.String(symbol), width.Widen.String(symbol)} {
		if t.bySymbol[form] == nil {
			t.bySymbol[form] = &Sign{isDoubtful: isDoubtful}
		}
		if sign := t.bySymbol[form]; !sign.MayMean(unit.String()) {
			sign.codes = append(sign.codes, unit.String())
		}
	}
}

// addWords makes a sign for each currency's list, and for each pair of lists that a word may be in.
func (t *currencyTable) addWords() {
	for i := firstCurrencyList; i < len(wordLists); i++ {
		for j := firstCurrencyList; j <= i; j++ {
			codes := []string{strings.ToUpper(wordLists[j]), strings.ToUpper(wordLists[i])}
			t.byWordLists[1<<i|1<<j] = &Sign{codes: slices.Compact(codes)}
		}
		t.byWordLists[1<<i|1<<ordinaryList] = &Sign{codes: t.byWordLists[1<<i].codes, isDoubtful: true}
	}
}

// wholeSign returns the sign that a text is, with or without a final dot, or nil.
func wholeSign(text string) *Sign {
	text = strings.TrimSuffix(text, ".")
	if match := words().AtStart(text); match.To == len(text) {
		if sign := currencies().byWordLists[match.Lists]; sign != nil {
			return sign
		}
	}
	return currencies().bySymbol[text]
}

// signAtStart returns the longest sign that a text starts with, or nil.
func signAtStart(text string) (sign *Sign, length int) {
	var previous rune
	for i, r := range text {
		if i > 0 && !isOneWord(previous, r) && previous != '.' {
			if longer := wholeSign(text[:i]); longer != nil {
				sign, length = longer, i
			}
		}
		if i > maxSignLength || isBlank(r) || unicode.IsDigit(r) {
			return sign, length
		}
		previous = r
	}
	if longer := wholeSign(text); longer != nil {
		return longer, len(text)
	}
	return sign, length
}

// signAtEnd returns the longest sign that a text ends with, or nil.
func signAtEnd(text string) (sign *Sign, length int) {
	for from := len(text); from > 0 && len(text)-from < maxSignLength; {
		r, size := utf8.DecodeLastRuneInString(text[:from])
		if unicode.IsDigit(r) || isBlank(r) && sign == nil {
			break
		}
		from -= size
		if previous, _ := utf8.DecodeLastRuneInString(text[:from]); !isOneWord(previous, r) {
			if longer := wholeSign(text[from:]); longer != nil {
				sign, length = longer, len(text)-from
			}
		}
	}
	return sign, length
}

// multiplierAtStart returns the value of a word such as "млн". Its length is zero if there is none.
func multiplierAtStart(text string) (multiplier int64, length int) {
	match := words().AtStart(text)
	if list := bits.TrailingZeros32(uint32(match.Lists)); list < len(multipliers) {
		return multipliers[list], match.To
	}
	return 1, 0
}

// isOneWord reports whether two adjacent characters are letters of a script that parts its words with spaces.
func isOneWord(a, b rune) bool {
	const firstUnspaced = 0x2E80
	return a < firstUnspaced && b < firstUnspaced && unicode.IsLetter(a) && unicode.IsLetter(b)
}

// isBlank is true of spaces and of the unseen marks of writing direction.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200e' || r == '\u200f' }
