package result

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Key is the brand and the model in one spelling, under which offers and reviews of a product meet:
// "Quillon H2 Wireless Headphones, Black", "Quillon H-2" and the name "H2" of the brand "Quillon" all
// give "quillonh2". It is empty if there is no name.
//
// Colours, sizes and common words for goods are left out only from a name with a model number. Any other
// word stays, so "H2 Pro" and "H2 Case" have keys of their own. Keys may change with the module's version.
func (p Product) Key() string {
	name := keyWords(p.Name)
	if len(name) == 0 {
		return ""
	}
	brand := slices.DeleteFunc(keyWords(p.Brand), func(w keyWord) bool { return slices.Contains(legalForms, w.text) })
	before, after, isNamed := cutBrand(name, brand)
	if !isNamed && len(brand) > 0 && name[0].text == brand[0].text {
		brand, after = brand[:1], after[1:] // the name has the short form, as "Quillon" for "Quillon Audio"
	}
	if end := modelNumberEnd(after); end > 0 {
		before = withoutDescriptions(before)
		after = slices.Concat(after[:end], withoutDescriptions(untilDetails(after[end:])))
	}
	return spell(slices.Concat(brand, before, after))
}

// keyWord is a word of a name, in lower case and without accents.
type keyWord struct {
	text string
	// opensClause is for a word after a comma, a dash or the like.
	opensClause bool
}

// signs are replaced before normalisation, which would make letters of "™".
var signs = strings.NewReplacer("™", " ", "®", " ", "ß", "ss", "+", " plus ", "&", " and ", `"`, " inch ", "″", " inch ", "''", " inch ")

func keyWords(text string) (words []keyWord) {
	rest := strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' { // accents, but not the marks that other scripts spell with
			return -1
		}
		return r
	}, strings.ToLower(norm.NFKD.String(signs.Replace(unquoted(text)))))
	for {
		gap, start := splitWhere(rest, isWordPart)
		if start == "" {
			return words
		}
		var word string
		word, rest = splitWhere(start, func(r rune) bool { return !isWordPart(r) })
		if last := len(words) - 1; last >= 0 && isOneNumber(words[last].text, gap, word) {
			words[last].text += "." + word
			continue
		}
		words = append(words, keyWord{word, partsClauses(gap)})
	}
}

// isOneNumber is for the halves of "23.8", "23,8" or "4/128".
func isOneNumber(left, gap, right string) bool {
	return (gap == "." || gap == "," || gap == "/") && endsInDigit(left) && startsWithDigit(right) && !strings.Contains(left, ".")
}

func partsClauses(gap string) bool {
	return strings.ContainsAny(gap, ",;|、") || strings.Contains(gap, " ") && strings.ContainsAny(gap, "-–—/")
}

// unquoted drops the quotation marks that do not follow a digit, and so cannot mean inches.
func unquoted(text string) string {
	var previous rune
	return strings.Map(func(r rune) rune {
		if r == '"' && !unicode.IsDigit(previous) {
			r = ' '
		}
		previous = r
		return r
	}, text)
}

func splitWhere(text string, starts func(rune) bool) (before, from string) {
	if i := strings.IndexFunc(text, starts); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

func isWordPart(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }

const digits = "0123456789"

func startsWithDigit(word string) bool { return strings.TrimLeft(word, digits) != word }

func endsInDigit(word string) bool { return strings.TrimRight(word, digits) != word }

// cutBrand finds the brand among the words of a name, however it is spaced. If it is not there, all the name is after it.
func cutBrand(name, brand []keyWord) (before, after []keyWord, found bool) {
	spelling := spell(brand)
	for start := range name {
		rest, end := spelling, start
		for ; end < len(name) && strings.HasPrefix(rest, name[end].text); end++ {
			rest = rest[len(name[end].text):]
		}
		if rest == "" {
			return name[:start], name[end:], true
		}
	}
	return nil, name, false
}

// modelNumberEnd returns the place after the first word with a digit that is no year or measure, or 0.
func modelNumberEnd(words []keyWord) int {
	for i, w := range words {
		if strings.ContainsAny(w.text, digits) && !isYear(w.text) && !startsWithMeasure(words[i:]) {
			return i + 1
		}
	}
	return 0
}

func isYear(word string) bool {
	return len(word) == 4 && strings.Trim(word, digits) == "" && "1950" <= word && word < "2050"
}

func startsWithMeasure(words []keyWord) bool {
	if !startsWithDigit(words[0].text) {
		return false
	}
	unit := strings.TrimLeft(words[0].text, digits+".")
	if unit == "" && len(words) > 1 && !words[1].opensClause {
		unit = words[1].text
	}
	return slices.Contains(units, unit)
}

// untilDetails cuts what follows a model number where a shop starts to list specifications.
func untilDetails(words []keyWord) []keyWord {
	for i, w := range words {
		if w.opensClause && !slices.Contains(editions, w.text) || startsWithMeasure(words[i:]) {
			return words[:i]
		}
	}
	return words
}

func withoutDescriptions(words []keyWord) []keyWord {
	return slices.DeleteFunc(slices.Clone(words), func(w keyWord) bool { return slices.Contains(descriptions, w.text) })
}

// spell joins words without spaces, but keeps numbers apart, so that "H2 1" is not "H21".
func spell(words []keyWord) string {
	var key strings.Builder
	for i, w := range words {
		if i > 0 && endsInDigit(words[i-1].text) && startsWithDigit(w.text) {
			key.WriteByte('-')
		}
		key.WriteString(w.text)
	}
	return key.String()
}
