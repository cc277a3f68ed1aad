package counts

import (
	"bytes"
	"unicode/utf8"
)

// siteSeparators come between a page's own title and the name of its site.
var siteSeparators = [...]string{" | ", " - ", " – ", " — ", " :: ", " · ", " • ", " » ", " / ", "｜"}

// headlineOf returns a title without its last part, which most often names the site.
func headlineOf(title []byte) []byte {
	for end := len(title) - 3; end > 0; end-- {
		if title[end] == ' ' && (title[end+1]|0x20)-'a' >= 26 || title[end] == "｜"[0] {
			for _, separator := range siteSeparators {
				if bytes.HasPrefix(title[end:], []byte(separator)) {
					return title[:end]
				}
			}
		}
	}
	return title
}

// addHeadline reads what a title says of its own page: a site named "Best Reviews" has other pages too.
func (x *SnippetCounter) addHeadline(title string) {
	x.addCues(x.joinIdioms(x.split(headlineOf(x.plain(title)))), HeadlineCue)
	if !x.wanted[Spelling] {
		return
	}
	for bounds := x.reader.Bounds; len(bounds) > 0; bounds = bounds[2:] {
		x.addSpelling(x.reader.Folded[bounds[0]:bounds[1]]) // a token that is no word is too short to have a run
	}
	x.queue.Count(&x.tallies[Spelling])
}

// spellingLength is the number of characters in a term of [Spelling].
const spellingLength = 4

// addSpelling counts the runs of characters of a word, with "_" for each of its ends.
// They match the compounds and the endings that no stemmer here knows.
func (x *SnippetCounter) addSpelling(word []byte) {
	x.word = append(append(append(x.word[:0], '_'), word...), '_')
	start, characters := 0, 0
	for end := 0; end < len(x.word); {
		end += runeSize(x.word[end:])
		if characters++; characters >= spellingLength {
			x.name = append(append(x.name[:0], "@~"...), x.word[start:end]...)
			x.queue.Name(x.name)
			start += runeSize(x.word[start:])
		}
	}
}

func runeSize(b []byte) int {
	_, size := utf8.DecodeRune(b)
	return size
}
