// Package phrase finds listed words and phrases in short texts, such as a label, a button or a title.
package phrase

import (
	"fmt"
	"iter"
	"math/bits"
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
	edges []edge // a hash table, at most half full
	ends  []end  // by node; the root is first
}

// edge leads from a node, by a letter, to another. Its key holds the first two, and is zero in a free place.
type edge struct {
	key  uint64
	to   uint32
	ends bool // some entry ends there
}

// end has the lists of the entries that end at a node.
type end struct{ whole, prefix Lists }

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
	letters := 1
	for _, entries := range lists {
		for _, entry := range entries {
			letters += utf8.RuneCountInString(entry)
		}
	}
	m := &Matcher{edges: make([]edge, 2<<bits.Len(uint(letters))), ends: make([]end, 1, letters)}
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
	return m, nil
}

func (m *Matcher) add(entry string, list Lists) {
	entry, isPrefix := strings.CutSuffix(entry, model.PrefixMark)
	last := new(edge)
	for _, r := range entry {
		key := edgeKey(last.to, r)
		if last = m.find(key); last.key == 0 {
			*last, m.ends = edge{key: key, to: uint32(len(m.ends))}, append(m.ends, end{})
		}
	}
	if last.ends = true; isPrefix {
		m.ends[last.to].prefix |= list
	} else {
		m.ends[last.to].whole |= list
	}
}

func edgeKey(from uint32, r rune) uint64 {
	switch {
	case r >= utf8.RuneSelf:
		r = fold(r)
	case uint32(r-'A') < 26:
		r |= 0x20
	}
	return uint64(from+1)<<32 | uint64(r)
}

// find returns the edge with a key, or the free place for it.
func (m *Matcher) find(key uint64) *edge {
	for i := key * 0x9E3779B97F4A7C15 >> 40; ; i++ {
		if e := &m.edges[i&uint64(len(m.edges)-1)]; e.key == key || e.key == 0 {
			return e
		}
	}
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
	var at uint32
	for i, r := range text {
		e := m.find(edgeKey(at, r))
		if at = e.to; at == 0 {
			break
		}
		if e.ends {
			n := m.ends[at]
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
