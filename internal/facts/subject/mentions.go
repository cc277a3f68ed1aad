package subject

import (
	"strings"

	"github.com/pageclass/pageclass/internal/phrase"
)

const maxMentions = 32

// mention is a name in the text that may be a maker's.
type mention struct {
	name  string
	count int
	evidence
}

// noteMentions looks for a maker's name at a capitalised word of a text.
func (f *Finder) noteMentions(text string, u *use) {
	rest := text[u.from:]
	if match := phrase.Brands().AtStart(rest); match.Lists != 0 && !isFamily(rest) {
		f.mention(rest[:match.To], knownInText)
	}
	if u.previous.script == noScript || text[u.previous.to:u.from] != " " {
		return
	}
	switch {
	case u.previous.isLower() && followsMakerCue(text[:u.from], u.previous.from):
		f.mention(capitalisedStart(rest), calledMaker)
	case u.previous.shape&capitalised != 0 && cues().AtStart(rest).Lists&cueCompany != 0:
		f.mention(text[u.previous.from:u.to], calledMaker)
	}
}

// followsMakerCue reports whether a text ends in "developer " or "made by ", given where its last word starts.
func followsMakerCue(text string, last int) bool {
	if text[last:] == "by " && last > 0 {
		last = strings.LastIndexByte(text[:last-1], ' ') + 1
	}
	return cues().AtStart(text[last:]).Lists&cueMaker != 0
}

// capitalisedStart returns the capitalised words with which a text starts.
func capitalisedStart(text string) string {
	t := nextToken(text, 0)
	for range maxBrandWords - 1 {
		next := nextToken(text, t.to)
		if next.shape&capitalised == 0 || text[t.to:next.from] != " " {
			break
		}
		t = next
	}
	return withoutPossessive(text[:t.to])
}

func withoutPossessive(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, "'s"), "’s")
}

// brandLength returns that of the known brand with which a name starts, or zero.
func brandLength(name string) int {
	if match := cues().AtStart(name); match.Lists&cueKnownMaker != 0 {
		return match.To
	}
	return phrase.Brands().AtStart(name).To
}

func isFamily(text string) bool { return families().AtStart(text).Lists != 0 }

func (f *Finder) mention(name string, feature int) {
	for i := range f.mentions {
		if m := &f.mentions[i]; len(m.name) == len(name) && strings.EqualFold(m.name, name) {
			m.count++
			m.note(feature, true)
			return
		}
	}
	if len(f.mentions) < maxMentions {
		f.mentions = append(f.mentions, mention{name, 1, 1 << feature})
	}
}
