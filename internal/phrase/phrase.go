// Package phrase finds listed words and phrases in short texts, such as a label, a button or a title.
package phrase

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

// Lists is a set of a matcher's lists: bit i stands for the i-th name that it was made with.
type Lists uint32

// Matcher is a trie of the entries of some lists. It is safe for concurrent use.
type Matcher struct {
	nodes []node // the root is first
	// first leads from the root by a character of the alphabets, where most words are turned away.
	first [0x500]int32
}

type node struct {
	letters       []rune
	next          []int32
	whole, prefix Lists // the entries that end here
}

// Embedded returns a function that makes a matcher on first use. file is in the form of [model.ReadLists], and has just the
// named lists. Entries match as they are written, in any case, with no stemming; a language tag only sorts the file.
func Embedded(file string, names ...string) func() *Matcher {
	return sync.OnceValue(func() *Matcher { return must(newMatcher(must(model.ReadLists(strings.NewReader(file))), names)) })
}

// Brands returns a matcher of the built-in brands.
var Brands = sync.OnceValue(func() *Matcher {
	const name = "brand"
	return must(newMatcher(model.Lists{name: must(text.BuiltInLists())[name]}, []string{name}))
})

// must is for embedded lists. Tests read them all, so only a damaged build fails.
func must[T *Matcher | model.Lists](value T, err error) T {
	if err != nil {
		panic(fmt.Errorf("embedded phrases: %w", err))
	}
	return value
}

func newMatcher(lists model.Lists, names []string) (*Matcher, error) {
	m := &Matcher{nodes: make([]node, 1)}
	for heading, entries := range lists {
		name, _, _ := strings.Cut(heading, " ")
		i := slices.Index(names, name)
		if i < 0 {
			return nil, fmt.Errorf("list %q is not one of %v", name, names)
		}
		for _, entry := range entries {
			m.add(entry, 1<<i)
		}
	}
	for i, r := range m.nodes[0].letters {
		if int(r) < len(m.first) {
			m.first[r] = m.nodes[0].next[i]
		}
	}
	return m, nil
}

func (m *Matcher) add(entry string, list Lists) {
	entry, isPrefix := strings.CutSuffix(entry, model.PrefixMark)
	var at int32
	for _, r := range entry {
		next := m.nodes[at].follow(fold(r))
		if next == 0 {
			next = int32(len(m.nodes))
			m.nodes = append(m.nodes, node{})
			n := &m.nodes[at]
			n.letters, n.next = append(n.letters, fold(r)), append(n.next, next)
		}
		at = next
	}
	if isPrefix {
		m.nodes[at].prefix |= list
	} else {
		m.nodes[at].whole |= list
	}
}

func (n *node) follow(r rune) int32 {
	if i := slices.Index(n.letters, r); i >= 0 {
		return n.next[i]
	}
	return 0
}

// Match is the longest entry that starts at some word. That of a prefix takes in the rest of its word.
type Match struct {
	From, To int
	Lists    Lists
}

// All returns the matches in a text, which do not overlap: "not in stock" hides "in stock".
func (m *Matcher) All(text string) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for from := 0; from < len(text); {
			match := m.AtStart(text[from:])
			if match.Lists == 0 {
				match.To = max(wordLength(text[from:]), runeLength(text[from:]))
			} else if !yield(Match{from, from + match.To, match.Lists}) {
				return
			}
			from += match.To
		}
	}
}

// In returns the lists of all the matches in a text.
func (m *Matcher) In(text string) (lists Lists) {
	for match := range m.All(text) {
		lists |= match.Lists
	}
	return lists
}

// AtStart returns the match with which a text starts. It has no lists if there is none.
func (m *Matcher) AtStart(text string) (longest Match) {
	var at int32
	for i, r := range text {
		if letter := fold(r); i == 0 && int(letter) < len(m.first) {
			at = m.first[letter]
		} else {
			at = m.nodes[at].follow(letter)
		}
		if at == 0 {
			break
		}
		if n := &m.nodes[at]; n.whole|n.prefix != 0 {
			end := i + runeLength(text[i:])
			if rest := wordLength(text[end:]); rest == 0 || !isInWord(r) {
				longest = Match{To: end, Lists: n.whole | n.prefix}
			} else if n.prefix != 0 {
				longest = Match{To: end + rest, Lists: n.prefix}
			}
		}
	}
	return longest
}

func fold(r rune) rune {
	switch r {
	case '’':
		return '\''
	case 'ё', 'Ё':
		return 'е'
	case 'ı':
		return 'i'
	}
	return unicode.ToLower(r)
}

// isInWord is false in the scripts that are written without spaces, where an entry may start and end anywhere.
func isInWord(r rune) bool {
	const firstUnspaced = 0x2E80
	if r < utf8.RuneSelf {
		return uint32(r|0x20-'a') < 26
	}
	return r < firstUnspaced && unicode.IsLetter(r)
}

func wordLength(text string) int {
	for i, r := range text {
		if !isInWord(r) {
			return i
		}
	}
	return len(text)
}

func runeLength(text string) int {
	_, n := utf8.DecodeRuneInString(text)
	return n
}

// Bare returns the letters and digits of a text in lower case, by which two spellings of a name are the same.
func Bare(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}
