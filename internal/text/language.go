package text

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Language is English, Russian or Foreign, which stands for all others.
type Language uint8

// The languages told apart.
const (
	Undetermined Language = iota
	English
	Russian
	Foreign
)

// String returns "en", "ru", "other", or nothing for Undetermined.
func (l Language) String() string { return [...]string{"", "en", "ru", "other"}[l] }

// LanguageOf returns the language of a tag such as "ru" or "en-GB".
func LanguageOf(tag string) Language {
	primary := strings.TrimSpace(tag)
	if i := strings.IndexAny(primary, "-_"); i >= 0 {
		primary = primary[:i]
	}
	switch strings.ToLower(primary) {
	case "", "und":
		return Undetermined
	case "en", "eng":
		return English
	case "ru", "rus":
		return Russian
	default:
		return Foreign
	}
}

// Clue is what one word says about the language of its text.
type Clue uint8

const (
	noClue Clue = iota
	latin       // ASCII letters only
	englishWord
	accented // Latin, with letters that English lacks
	foreignLatinWord
	cyrillic // letters of the Russian alphabet only
	russianWord
	foreignCyrillicWord
	otherScript
	clueCount
)

// Model-written function words and page furniture, each rare outside its group.
var telltales = sync.OnceValue(func() map[string]Clue {
	clues := make(map[string]Clue, 256)
	for clue, words := range map[Clue]string{
		englishWord: `the and with you your this that from are our have not about more all what how it be
			or new has they which their can when were would there get`,
		foreignLatinWord: `der und das mit nicht ist von zu auf ein eine sie für den dem im bei oder wir zum zur
			auch sich nach ihre les des et une pour dans est vous sur du avec qui pas nous votre vos au aux
			el los las del que por para una y su más como tu sus da dos em uma não você seu sua ou ao il di
			che della delle gli sono è alla dei nel het een van voor niet zijn op naar je uw ook się na nie
			jest w z dla że och att för är på av og til ikke ja ei bir ve için ile yang dan untuk dengan
			și în cu pentru pro az és hogy của và`,
		russianWord: `что это как или его для все из от только еще если при также когда чтобы очень можно
			и с к вы мы был были`,
		foreignCyrillicWord: `що це як або та від з се са във със това към който която още ще че`,
	} {
		for word := range strings.FieldsSeq(words) {
			clues[word] = clue
		}
	}
	return clues
})

// ClueOf returns the clue in a folded word.
func ClueOf(word []byte) Clue {
	const longestLatin, longestCyrillic = len("dengan"), len("только")
	script := scriptOf(word)
	if len(word) <= longestLatin || script != latin && len(word) <= longestCyrillic {
		if clue, ok := telltales()[string(word)]; ok {
			return clue
		}
	}
	return script
}

func scriptOf(word []byte) Clue {
	script := latin
	if IsASCII(word) {
		return script
	}
	for i := 0; i < len(word); i++ {
		if word[i] < utf8.RuneSelf {
			continue
		}
		r, size := decodeRune(word[i:])
		i += size - 1
		switch {
		case 'а' <= r && r <= 'я':
			script = cyrillic
		case unicode.Is(unicode.Cyrillic, r):
			return foreignCyrillicWord
		case unicode.Is(unicode.Latin, r):
			return accented
		default:
			return otherScript
		}
	}
	return script
}

// Tally counts the clues in a text. The zero value is ready to use.
type Tally [clueCount]int

// Language names the language of the words counted.
func (t *Tally) Language() Language {
	inLatin := t[latin] + t[englishWord] + t[accented] + t[foreignLatinWord]
	inCyrillic := t[cyrillic] + t[russianWord] + t[foreignCyrillicWord]
	// Latin names turn up in every script and the reverse is rare, so Latin needs a large majority.
	const latinDiscount = 3
	switch {
	case inLatin+inCyrillic+t[otherScript] == 0:
		return Undetermined
	case t[otherScript] > inCyrillic && t[otherScript]*latinDiscount > inLatin:
		return Foreign
	case inCyrillic*latinDiscount > inLatin:
		if t[foreignCyrillicWord] > t[russianWord]/2+inCyrillic/100 {
			return Foreign
		}
		return Russian
	case t[foreignLatinWord]+t[accented]/2 > t[englishWord]+inLatin/50:
		return Foreign
	}
	return English
}

// LatinInCyrillic reports whether both Latin and Russian words were counted.
func (t *Tally) LatinInCyrillic() bool { return t[latin] > 0 && t[cyrillic] > 0 }
