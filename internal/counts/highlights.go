package counts

import "strings"

// plain returns a field as text, valid until the next call.
func (x *SnippetCounter) plain(field string) []byte {
	x.clean = x.unescaper.Append(x.clean[:0], x.withoutHighlights(field))
	return x.clean
}

// withoutHighlights drops the tags with which engines mark the query's words.
// Any other "<" is text: a title may well speak of <dialog>.
func (x *SnippetCounter) withoutHighlights(field string) []byte {
	x.raw = x.raw[:0]
	for {
		before, after, found := strings.Cut(field, "<")
		x.raw = append(x.raw, before...)
		if !found {
			return x.raw
		}
		const longestTag = 128
		if tag, _, closed := strings.Cut(after[:min(len(after), longestTag)], ">"); closed && isHighlight(tag) {
			field = after[len(tag)+1:]
		} else {
			x.raw, field = append(x.raw, '<'), after
		}
	}
}

func isHighlight(tag string) bool {
	name, _, _ := strings.Cut(strings.Trim(tag, "/"), " ")
	for _, highlight := range [...]string{"b", "em", "strong", "mark", "i", "span", "wbr", "hlword"} {
		if strings.EqualFold(name, highlight) {
			return true
		}
	}
	return false
}
