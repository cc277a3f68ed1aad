package model

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Lists are named lists of words and phrases, such as brands. An entry matches text that has the same stems.
// One word that ends in [PrefixMark] matches any word that starts so, and an entry of Chinese or
// Japanese characters alone matches where it is the longest that does.
//
// A name may end in a space and a language tag, as in "verdict de". Those entries
// belong to the list "verdict", and count only on pages in that language.
type Lists map[string][]string

// PrefixMark ends an entry that is a prefix.
const PrefixMark = "*"

// ReadLists reads lists in the form that people edit:
//
//	# A comment.
//	[brand]
//	nikon, pentax
//	самсунг
//	[verdict de]
//	fazit, testurteil*
//
// Commas and line ends separate entries. The text is UTF-8, or UTF-16 with a byte order mark.
func ReadLists(r io.Reader) (Lists, error) {
	heading := regexp.MustCompile(`^\[\s*([a-z][a-z0-9-]*(?:\s+[a-z]{2,3})?)\s*\]$`)
	lists, name := Lists{}, ""
	lines := bufio.NewScanner(transform.NewReader(r, encodings.BOMOverride(transform.Nop)))
	lines.Buffer(nil, DefaultMaxSize)
	for number := 1; lines.Scan(); number++ {
		line := strings.TrimSpace(lines.Text())
		if !utf8.ValidString(line) {
			return nil, fmt.Errorf("line %d is not UTF-8: save the lists in that encoding", number)
		}
		line, _, _ = strings.Cut(strings.ToLower(line), "#")
		switch line = strings.TrimSpace(line); {
		case line == "":
		case line[0] == '[':
			match := heading.FindStringSubmatch(line)
			if match == nil {
				return nil, fmt.Errorf("line %d: %q is not a list name: use Latin letters, digits and hyphens in brackets, and then any language tag", number, line)
			}
			name = strings.Join(strings.Fields(match[1]), " ")
			lists[name] = slices.Grow(lists[name], 0) // an empty list is still a list
		case name == "":
			return nil, fmt.Errorf("line %d: entries come before any [name] of a list", number)
		default:
			for entry := range strings.SplitSeq(line, ",") {
				if prefix, ok := strings.CutSuffix(strings.TrimSpace(entry), PrefixMark); ok && !isPrefix(prefix) {
					return nil, fmt.Errorf("line %d: %q is no prefix: that is one word of 3 to 31 bytes before the %s", number, entry, PrefixMark)
				}
				lists[name] = append(lists[name], entry)
			}
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("reading lists: %w", err)
	}
	return lists.tidy(), nil
}

func isPrefix(word string) bool {
	return len(word) >= 3 && len(word) <= 31 && strings.TrimFunc(word, isLetter) == ""
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

// tidy returns a copy with each list sorted and its entries distinct and on one line.
func (l Lists) tidy() Lists {
	tidy := make(Lists, len(l))
	for name, entries := range l {
		var kept []string
		for _, entry := range entries {
			if entry = strings.Join(strings.Fields(entry), " "); entry != "" {
				kept = append(kept, entry)
			}
		}
		slices.Sort(kept)
		tidy[name] = slices.Compact(kept)
	}
	return tidy
}

// Names returns the names of the lists, sorted and without their languages.
func (l Lists) Names() (names []string) {
	for name := range l {
		name, _, _ = strings.Cut(name, " ")
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// String returns the lists in the form that [ReadLists] reads.
func (l Lists) String() string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(l)) {
		fmt.Fprintf(&b, "[%s]\n", name)
		for _, entry := range l[name] {
			fmt.Fprintln(&b, entry)
		}
		fmt.Fprintln(&b)
	}
	return b.String()
}
