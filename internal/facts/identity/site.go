package identity

import (
	"slices"
	"strings"
	"unicode"
)

// commonLabels are those of a host that name no one.
var commonLabels = []string{"www", "com", "shop", "store"}

// isSite tells whether a key is the site's name or a part of it.
func (f *Finder) isSite(key string) bool {
	const shortest = 3
	return key == f.siteName || len(key) >= shortest && (strings.Contains(f.host, key) || strings.HasPrefix(f.siteName, key))
}

// domainIn returns the words of a text that spell a label of the host, as "Pot Shelf" does potshelf.example.
func (f *Finder) domainIn(text string) string {
	const shortest = 3
	// The last label is that of a country or the like.
	for _, label := range f.hostLabels[:max(len(f.hostLabels)-1, 0)] {
		if len(label) < shortest || slices.Contains(commonLabels, label) {
			continue
		}
		for from := range len(text) {
			if text[from]|0x20 == label[0] && (from == 0 || text[from-1] == ' ') {
				if n := spelledLength(text[from:], label); n > 0 {
					return text[from : from+n]
				}
			}
		}
	}
	return ""
}

// spelledLength returns the length of the whole words at the start of a text that are a key when bare, or else 0.
func spelledLength(text, key string) int {
	text = text[:min(len(text), maxBrand)]
	for i, r := range text {
		switch {
		case isBetweenWords(r) && key == "":
			return i
		case isBetweenWords(r):
		case key == "" || unicode.ToLower(r) != rune(key[0]):
			return 0
		default:
			key = key[1:]
		}
	}
	if key != "" {
		return 0
	}
	return len(text)
}
