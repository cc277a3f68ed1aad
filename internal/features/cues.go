package features

import (
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/terms"
)

// cuePlaces are the zones in which each word list is counted as one concept.
// The lists hold both languages, so these weights serve both.
var cuePlaces = [...]struct {
	from, to terms.Zone
	steps    int
}{
	{Title, TitleCue, 3},
	{Path, TitleCue, 2},
	{Description, TitleCue, 2},
	{Prose, BodyCue, 8},
	{Fragment, BodyCue, 8},
	{Button, BodyCue, 5},
	{Heading, HeadingCue, 5},
	{Text, CueRate, 8},
}

func (v *Vocabulary) nameCues() {
	v.cueLadders = make([][len(cuePlaces)]terms.Ladder, len(v.ListNames()))
	for list, name := range v.ListNames() {
		for i, place := range cuePlaces {
			// Lists of markup and URL words mean something only in a URL.
			if place.from == Path || !strings.HasPrefix(name, "markup-") && !strings.HasPrefix(name, "url-") {
				v.cueLadders[list][i] = v.Ladder(zoneNames[place.from]+"."+name, place.steps)
			}
		}
	}
}

// listHits is how often the entries of one list were met in one zone.
type listHits struct{ total, distinct int32 }

// tallyLists looks at each distinct term once, so that lists cost nothing per word.
func (x *Extractor) tallyLists() {
	x.listed = x.vocab.AppendListed(x.listed[:0], x.bag.Seen())
	for _, key := range x.listed {
		for _, list := range x.vocab.ListsOf(key.ID()) {
			hits := &x.hits[list][key.Zone()]
			hits.total += int32(x.bag.N(key))
			hits.distinct++
		}
	}
}

func (x *Extractor) hitsOf(listName string, zone terms.Zone) (total, distinct int) {
	if list, ok := slices.BinarySearch(x.vocab.ListNames(), listName); ok {
		return int(x.hits[list][zone].total), int(x.hits[list][zone].distinct)
	}
	return 0, 0
}

func (x *Extractor) addCues() {
	const (
		rateWords = 2000
		// ratePadding keeps one hit on a very short page from being a high rate.
		ratePadding = 100
	)
	for list := range x.hits {
		for i := range cuePlaces {
			place := &cuePlaces[i]
			n := int(x.hits[list][place.from].total)
			if n == 0 {
				continue
			}
			if place.to == CueRate {
				n = n * rateWords / (x.words + ratePadding)
			}
			x.bag.AddLadder(place.to, x.vocab.cueLadders[list][i], n)
		}
	}
}
