package train

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

const forum = "forum"

// trainedOnCorpus trains on the sites that are not dev sites, with the forums under a given kind or none.
func trainedOnCorpus(t *testing.T, forumKind string) *model.Model {
	t.Helper()
	rows := crawl.Reader{}.Files(testpages.CorpusFile(t, "train.jsonl"), testpages.CorpusFile(t, "wide-train.jsonl"))
	pages, err := ReadPages(func(yield func(crawl.Page) bool) {
		for p := range rows {
			if p.Notes.Kind == forum {
				p.Notes.Kind = forumKind
			}
			if !yield(p) {
				return
			}
		}
	}, PageOptions{})
	require.NoError(t, err)
	return trained(t, pages, DefaultPageSettings())
}

func resultsOf(t *testing.T, m *model.Model, pages []testpages.Page) map[string]pageclass.Result {
	t.Helper()
	c, err := pageclass.New(pageclass.Options{Model: m})
	require.NoError(t, err)
	results := map[string]pageclass.Result{}
	for _, p := range pages {
		results[p.ID], err = c.Classify(bytes.NewReader(p.HTML), pageclass.Page{URL: p.URL, ContentType: p.ContentType})
		require.NoError(t, err)
	}
	return results
}

func inFirstHalf(site string, split int) bool {
	h := fnv.New32a()
	fmt.Fprint(h, split, site)
	return h.Sum32()>>16%2 == 0
}

func countPages(pages []testpages.Page, counts func(testpages.Page) bool) (n int) {
	for _, p := range pages {
		if counts(p) {
			n++
		}
	}
	return n
}

// devSites are the dev pages, and how a model of the other sites judges them.
type devSites struct {
	pages   []testpages.Page
	model   *model.Model
	results map[string]pageclass.Result
}

func TestOwnLabelsOnCorpus(t *testing.T) {
	dev := devSites{pages: testpages.Corpus(t, "dev.jsonl", "wide-dev.jsonl"), model: trainedOnCorpus(t, forum)}
	dev.results = resultsOf(t, dev.model, dev.pages)
	for split := range 3 {
		t.Run(fmt.Sprint("corrections ", split), func(t *testing.T) { dev.testCorrections(t, 10+split) })
	}
	t.Run("renamed kind", dev.testRenamedKind)
	t.Run("added kind", dev.testAddedKind)
}

func (dev devSites) testCorrections(t *testing.T, split int) {
	t.Helper()
	var fixes []testpages.Page
	given, sites := map[string]bool{}, map[string]bool{}
	for _, p := range dev.pages {
		if label := dev.results[p.ID].Label; len(fixes) < 30 && inFirstHalf(p.Site, split) && label != pageclass.Unknown && label.String() != p.Label {
			fixes, given[p.ID], sites[p.Site] = append(fixes, p), true, true
		}
	}
	done := corrected(t, dev.model, fixes...)
	after := resultsOf(t, done.Model, dev.pages)
	wasWrong := func(p testpages.Page) bool { return dev.results[p.ID].Label.String() != p.Label }
	isWrong := func(p testpages.Page) bool { return after[p.ID].Label.String() != p.Label }
	others := slices.DeleteFunc(slices.Clone(dev.pages), func(p testpages.Page) bool { return inFirstHalf(p.Site, split) })
	siblings := slices.DeleteFunc(slices.Clone(dev.pages), func(p testpages.Page) bool { return !sites[p.Site] || given[p.ID] })
	mended, was, is := outcomesOf(done)[Mended], countPages(others, wasWrong), countPages(others, isWrong)
	t.Logf("%d of %d mended; errors on the other half go from %d to %d; of %d other pages of the corrected sites, %d improve and %d worsen",
		mended, len(fixes), was, is, len(siblings),
		countPages(siblings, func(p testpages.Page) bool { return wasWrong(p) && !isWrong(p) }),
		countPages(siblings, func(p testpages.Page) bool { return !wasWrong(p) && isWrong(p) }))
	assert.GreaterOrEqual(t, float64(mended), 0.9*float64(len(fixes)))
	assert.LessOrEqual(t, float64(is), 1.05*float64(was))
}

// forumsFound counts the forums, and the other pages, that get a kind.
func (dev devSites) forumsFound(results map[string]pageclass.Result, kind pageclass.Kind) (right, wrong int) {
	return countPages(dev.pages, func(p testpages.Page) bool { return results[p.ID].Kind == kind && p.Kind == forum }),
		countPages(dev.pages, func(p testpages.Page) bool { return results[p.ID].Kind == kind && p.Kind != forum })
}

func (dev devSites) testRenamedKind(t *testing.T) {
	wantRight, wantWrong := dev.forumsFound(dev.results, forum)
	right, wrong := dev.forumsFound(resultsOf(t, trainedOnCorpus(t, "talk"), dev.pages), "talk")
	t.Logf("%d right and %d wrong, against %d and %d under the old name", right, wrong, wantRight, wantWrong)
	assert.Positive(t, right)
	assert.GreaterOrEqual(t, right, wantRight)
	assert.LessOrEqual(t, wrong, wantWrong)
}

func (dev devSites) testAddedKind(t *testing.T) {
	var rows []testpages.Page
	for _, p := range testpages.Corpus(t, "train.jsonl") {
		if p.Kind == forum && len(rows) < 10 && !slices.ContainsFunc(rows, func(row testpages.Page) bool { return row.Site == p.Site }) {
			rows = append(rows, p)
		}
	}
	parent := trainedOnCorpus(t, "")
	before, after := resultsOf(t, parent, dev.pages), resultsOf(t, corrected(t, parent, rows...).Model, dev.pages)
	right, wrong := dev.forumsFound(after, forum)
	all := countPages(dev.pages, func(p testpages.Page) bool { return p.Kind == forum })
	changed := countPages(dev.pages, func(p testpages.Page) bool { return after[p.ID].Label != before[p.ID].Label })
	t.Logf("%d of %d found, and %d other pages; %d labels changed", right, all, wrong, changed)
	assert.Greater(t, right, all/3)
	assert.Less(t, wrong, right/4)
	assert.LessOrEqual(t, changed, 2)
}
