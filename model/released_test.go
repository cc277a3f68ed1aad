package model_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

// The models in testdata/models stand for users' own. Beside each are the margins that it gave
// in the release that wrote it. Neither file is ever made again.
var (
	format1Pages    = []string{"format-1-pages", "format-1-pages-zones"}
	format2Pages    = []string{"format-2-pages"}
	format1Snippets = []string{"format-1-snippets", "format-1-snippets-all-fields"}
	format2Snippets = []string{"format-2-snippets"}
)

// tolerance is how far a margin may move, since word forms and later fixes to reading move it a little.
const tolerance = 0.02

// record is an input and how it was judged. For a page, the input is a fixture and perhaps a URL.
type record struct {
	Fixture string
	snippet.Snippet
	Label        pageclass.Label
	Kind         pageclass.Kind // empty in format 1
	Shop, Review float64
}

func (r record) distanceTo(result pageclass.Result) float64 {
	return max(math.Abs(result.Shop.Margin-r.Shop), math.Abs(result.Review.Margin-r.Review))
}

func released(t *testing.T, name string) (m *model.Model, records []record) {
	t.Helper()
	m, err := model.Load(testpages.Path("testdata", "models", name+".model"))
	require.NoError(t, err)
	rows, err := os.ReadFile(testpages.Path("testdata", "models", name+".margins.jsonl"))
	require.NoError(t, err)
	for row := range bytes.Lines(rows) {
		var r record
		require.NoError(t, json.Unmarshal(row, &r))
		records = append(records, r)
	}
	require.NotEmpty(t, records)
	return m, records
}

// judge returns today's result for each record's input.
type judge func(*testing.T, *model.Model, []record) []pageclass.Result

func judgePages(t *testing.T, m *model.Model, records []record) (results []pageclass.Result) {
	t.Helper()
	c, err := pageclass.New(pageclass.Options{Model: m})
	require.NoError(t, err)
	for _, r := range records {
		result, err := c.Classify(bytes.NewReader(testpages.Fixture(t, r.Fixture).HTML), pageclass.Page{URL: r.URL})
		require.NoError(t, err)
		results = append(results, result)
	}
	return results
}

func judgeSnippets(t *testing.T, m *model.Model, records []record) (results []pageclass.Result) {
	t.Helper()
	c, err := snippet.New(snippet.Options{Model: m})
	require.NoError(t, err)
	for _, r := range records {
		result, err := c.Classify(r.Snippet)
		require.NoError(t, err)
		results = append(results, result)
	}
	return results
}

func TestFormat1Pages(t *testing.T)    { assertJudgedAsRecorded(t, format1Pages, judgePages) }
func TestFormat1Snippets(t *testing.T) { assertJudgedAsRecorded(t, format1Snippets, judgeSnippets) }
func TestFormat2Pages(t *testing.T)    { assertJudgedAsRecorded(t, format2Pages, judgePages) }
func TestFormat2Snippets(t *testing.T) { assertJudgedAsRecorded(t, format2Snippets, judgeSnippets) }

func assertJudgedAsRecorded(t *testing.T, names []string, judge judge) {
	t.Helper()
	for _, name := range names {
		m, records := released(t, name)
		for i, result := range judge(t, m, records) {
			assert.Equal(t, records[i].Label, result.Label, "%s: %+v", name, records[i])
			assert.Equal(t, records[i].Kind, result.Kind, "%s: %+v", name, records[i])
			assert.LessOrEqual(t, records[i].distanceTo(result), tolerance, "%s: %+v", name, records[i])
		}
	}
}

// The tests above guard a zone only if losing its features moves some margin beyond the tolerance.
func TestRecordsNoticeTheLossOfAnyZone(t *testing.T) {
	assert.Empty(t, unguardedZones(t, counts.PageSchema.Zones, format1Pages, judgePages))
	assert.Empty(t, unguardedZones(t, counts.SnippetSchema.Zones, slices.Concat(format1Snippets, format2Snippets), judgeSnippets))
}

func unguardedZones(t *testing.T, zones, names []string, judge judge) []string {
	t.Helper()
	zones = slices.Clone(zones)
	for _, name := range names {
		m, records := released(t, name)
		zones = slices.DeleteFunc(zones, func(zone string) bool {
			spec := m.Spec()
			spec.Features = slices.DeleteFunc(slices.Clone(spec.Features), func(f model.Feature) bool { return f.Zone == zone })
			without, err := model.New(spec)
			require.NoError(t, err)
			return !slices.EqualFunc(records, judge(t, without, records), func(r record, result pageclass.Result) bool {
				return r.distanceTo(result) <= tolerance
			})
		})
	}
	return zones
}
