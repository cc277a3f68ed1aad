package text

import (
	"iter"
	"math/bits"
	"strings"
)

// Language is one of those in the table of languages, or Foreign, or Undetermined.
type Language int

// The languages that the table lacks.
const (
	Undetermined Language = iota
	Foreign
	firstInTable
)

// String returns the name that results give to the language: its tag, "other", or nothing for Undetermined.
func (l Language) String() string {
	switch {
	case l == Undetermined:
		return ""
	case l == Foreign || l >= firstInTable+namedLanguages:
		return "other"
	}
	return languages[l-firstInTable].tag
}

// HasStemmer reports whether the words of the language can be told from chance matches with a model's stems.
func (l Language) HasStemmer() bool {
	return l >= firstInTable && languages[l-firstInTable].stemming != nil
}

// LanguageOf returns the language of a tag such as "ru" or "en-GB". What is no tag determines nothing.
func LanguageOf(tag string) Language {
	primary := strings.TrimSpace(tag)
	if i := strings.IndexAny(primary, "-_"); i >= 0 {
		primary = primary[:i]
	}
	if len(primary) < 2 || len(primary) > 3 || strings.EqualFold(primary, "und") {
		return Undetermined
	}
	for i := range languages {
		if strings.EqualFold(primary, languages[i].tag) || strings.EqualFold(primary, languages[i].longTag) {
			return firstInTable + Language(i)
		}
	}
	return Foreign
}

// LanguageSet has a bit for each language of the table.
type LanguageSet uint64

// Telltales yields each word that points to a language. A word may come again for another.
func Telltales() iter.Seq2[string, LanguageSet] {
	return func(yield func(string, LanguageSet) bool) {
		for i := range languages {
			for word := range strings.FieldsSeq(languages[i].telltales) {
				if !yield(word, 1<<i) {
					return
				}
			}
		}
	}
}

// Evidence is what a text says of its language. The zero value is ready to use.
type Evidence struct {
	letters   Letters
	telltales [len(languages)]float64
}

// AddLetters counts letters.
func (e *Evidence) AddLetters(letters *Letters) {
	for script, n := range letters {
		e.letters[script] += n
	}
}

// AddTelltales counts words that point to each language of a set.
func (e *Evidence) AddTelltales(set LanguageSet, n float64) {
	for ; set != 0; set &= set - 1 {
		e.telltales[bits.TrailingZeros64(uint64(set))] += n
	}
}

// Language chooses the script by its letters, and then the language by its words.
func (e *Evidence) Language() Language {
	l := &e.letters
	// Latin names turn up in every script and the reverse is rare, so Latin needs a large majority.
	latin, cyrillic := l[Latin]+l[Accented], 3*(l[Russian]+l[Cyrillic])
	unspaced, other := 6*(l[Han]+l[Kana]), 4*l[OtherScript]
	switch max(latin, cyrillic, unspaced, other) {
	case 0:
		return Undetermined
	case latin:
		return e.likeliest(Latin, l[Latin], l[Accented])
	case cyrillic:
		return e.likeliest(Russian, l[Russian], l[Cyrillic])
	case unspaced:
		if 10*l[Kana] > l[Han] {
			return e.likeliest(Kana, 0, 0)
		}
		return e.likeliest(Han, 0, 0)
	}
	return Foreign
}

// likeliest takes a text for the first language of its script unless the words of another, and the
// letters that the first lacks, outweigh the first's own words and a head start.
func (e *Evidence) likeliest(script Script, commonLetters, rareLetters int) Language {
	first, rival, rivalWords := -1, Foreign, 0.0
	for i := range languages {
		switch {
		case languages[i].script != script:
		case first < 0:
			first = i
		case e.telltales[i] > rivalWords:
			rival, rivalWords = firstInTable+Language(i), e.telltales[i]
		}
	}
	if rivalWords+float64(rareLetters)/3 > e.telltales[first]+1+float64(commonLetters)/400 {
		return rival
	}
	return firstInTable + Language(first)
}
