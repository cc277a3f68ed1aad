package counts

import (
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/page"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
)

// cuePlaces are the zones in which each word list is counted as one concept.
// A list holds all languages, so these weights serve all.
var cuePlaces = [...]struct {
	from, to linear.Zone
	steps    uint32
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

// cueLadders returns those of each list. They follow the ladders of the measures.
func cueLadders(listNames []string) [][len(cuePlaces)]ladder {
	ladders := make([][len(cuePlaces)]ladder, len(listNames))
	l := ladder{first: eachMeasureLadder(func(measure, page.Region, ladder) {})}
	for list, name := range listNames {
		for i, place := range cuePlaces {
			// Lists of markup and URL words mean something only in a URL.
			if l = l.next(0); place.from == Path || !strings.HasPrefix(name, "markup-") && !strings.HasPrefix(name, "url-") {
				l.steps = place.steps
			}
			ladders[list][i] = l
		}
	}
	return ladders
}

// listMeasures are the papers' features that count the hits of one list.
var listMeasures = [...]struct {
	list            string
	zone            linear.Zone
	total, distinct measure
}{
	{"brand", Text, brands, distinctBrands},
	{"appraisal", Text, appraisals, distinctAppraisals},
	{"url-shop", Path, urlShopTokens, nothing},
	{"url-review", Path, urlReviewTokens, nothing},
}

// cues counts the hits of the word lists. It works from the tallies of senses, so a list costs nothing per word.
type cues struct {
	vocabulary terms.Vocabulary
	ladders    [][len(cuePlaces)]ladder // by list
	hits       []inZones                // by list
	// measured has, for each sense, a bit for each of listMeasures whose list it is on.
	measured []uint8
}

func (c *cues) init(v terms.Vocabulary) {
	index := v.Index()
	c.vocabulary, c.ladders = v, cueLadders(index.ListNames)
	c.hits, c.measured = make([]inZones, len(c.ladders)), make([]uint8, len(index.Languages))
	for i, m := range listMeasures {
		list, ok := slices.BinarySearch(index.ListNames, m.list)
		isIt := func(l terms.Listing) bool { return l.List() == list && l.HoldsIn(text.Undetermined) }
		for sense := range c.measured {
			if ok && slices.ContainsFunc(index.ListsOf(terms.Sense(sense)), isIt) {
				c.measured[sense] |= 1 << i
			}
		}
	}
}

func (c *cues) count(counts linear.Counts, s *senses, language text.Language, m *measures) {
	index := c.vocabulary.Index()
	clear(c.hits)
	for _, sense := range s.met {
		n := &s.counts[sense]
		last := -1 // a word may be on a list both for all languages and for one
		for _, listing := range index.ListsOf(sense) {
			if listing.List() == last || !listing.HoldsIn(language) {
				continue
			}
			last = listing.List()
			hits := &c.hits[last]
			for zone, count := range n {
				hits[zone] += count
			}
		}
	}
	c.countListMeasures(counts, m)

	const (
		rateWords = 2000
		// ratePadding keeps one hit on a very short page from being a high rate.
		ratePadding = 100
	)
	for list := range c.hits {
		hits := &c.hits[list]
		hits[Text] = uint32(uint64(hits[Text]) * rateWords / uint64(*m.whole(allWords)+ratePadding))
	}
	for i, place := range cuePlaces {
		for list := range c.hits {
			if n := c.hits[list][place.from]; n != 0 {
				counts[place.to] = c.ladders[list][i].append(counts[place.to], int(n))
			}
		}
	}
}

// isDeadEnd reports whether the title or the headline is that of an error page or a bot wall.
func (c *cues) isDeadEnd() bool {
	list, ok := slices.BinarySearch(c.vocabulary.Index().ListNames, "dead-end")
	return ok && c.hits[list][Title] > 0
}

func (c *cues) countListMeasures(counts linear.Counts, m *measures) {
	var distinct [1 << len(listMeasures)]int // by the set of those lists that a term is on
	for _, count := range counts[Text] {
		distinct[c.measured[c.vocabulary.Term(count.ID).Sense()]]++
	}
	for i, measured := range listMeasures {
		if list, ok := slices.BinarySearch(c.vocabulary.Index().ListNames, measured.list); ok {
			*m.whole(measured.total) = int(c.hits[list][measured.zone])
		}
		for set, n := range distinct {
			*m.whole(measured.distinct) += n * (set >> i & 1)
		}
	}
}
