package counts

import (
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
)

// telltaleWeight lets one word overcome the head start of a script's first language, which is set for whole pages.
const telltaleWeight = 1.5

var english = text.LanguageOf("en")

// snippetLanguage finds the language of a few words. The zero value is ready to use.
type snippetLanguage struct {
	evidence    text.Evidence
	hasTelltale bool
}

func (l *snippetLanguage) add(tokens []terms.Token, letters *text.Letters, index *terms.Index) {
	l.evidence.AddLetters(letters)
	for _, token := range tokens {
		if languages := index.Languages[token.Sense()]; languages != 0 {
			l.evidence.AddTelltales(languages, telltaleWeight)
			l.hasTelltale = true
		}
	}
}

// find returns Undetermined for Latin letters without a telltale, which may be a name in any language.
func (l *snippetLanguage) find() text.Language {
	if language := l.evidence.Language(); l.hasTelltale || language != english {
		return language
	}
	return text.Undetermined
}
