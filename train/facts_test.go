package train

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/pageclass"
)

// kettleFacts gives a price to each copy of the fixture of a kettle that costs $79.00, beside a dripper for $22.00.
func kettleFacts(t *testing.T, price string) *Facts {
	t.Helper()
	var rows strings.Builder
	for _, suffix := range "abc" {
		fmt.Fprintf(&rows, `{"id":"shop-en-product-%c","price":[%q]}`+"\n", suffix, price)
	}
	facts, err := ReadFacts(strings.NewReader(rows.String()))
	require.NoError(t, err)
	return facts
}

func TestRankersLearnWhatTheFactsSay(t *testing.T) {
	manifest := testpages.WriteRows(t, testpages.TrainingSetWithKinds(t))
	plain := trained(t, readFiles(t, PageOptions{}, manifest), DefaultPageSettings()).Spec()
	assert.Empty(t, plain.Rankers)

	digests := map[string]bool{plain.Digest: true}
	for _, price := range []string{"79.00", "22.00"} {
		facts := kettleFacts(t, price)
		m := trained(t, readFiles(t, PageOptions{Facts: facts}, manifest), DefaultPageSettings())
		assert.Equal(t, plain.Heads, m.Spec().Heads)
		digests[m.Spec().Digest] = true

		c, err := pageclass.New(pageclass.Options{Model: m})
		require.NoError(t, err)
		report, err := EvaluateFacts(c, crawl.Reader{}.Files(manifest), facts)
		require.NoError(t, err)
		assert.Equal(t, Tally{Hits: 3}, report.TallyFact(pageclass.Shop, "price"), price)
	}
	assert.Len(t, digests, 3)
}

func TestRankersLearnNothingFromTheSiteUnderTest(t *testing.T) {
	rows := testpages.TrainingSetWithKinds(t)
	for i, row := range rows {
		if strings.HasPrefix(row.ID, "shop-en-product-") {
			rows[i].Site = "copperlarder.example"
		}
	}
	pages := readFiles(t, PageOptions{ForValidation: true, Facts: kettleFacts(t, "22.00")}, testpages.WriteRows(t, rows))
	report, err := pages.CrossValidate(DefaultPageSettings(), 3)
	require.NoError(t, err)
	tally := report.TallyFact(pageclass.Shop, "price")
	assert.Equal(t, 3, tally.Misses, "only its own rows could teach that the dripper's price is right")
}

func corpusFacts(t *testing.T) *Facts {
	t.Helper()
	file, err := os.Open(testpages.CorpusFile(t, "facts.jsonl"))
	require.NoError(t, err)
	defer file.Close()
	facts, err := ReadFacts(file)
	require.NoError(t, err)
	return facts
}

// assertFactFloors takes the report of a cross-validation on the corpus.
func assertFactFloors(t *testing.T, r *Report) {
	t.Helper()
	product := func(key string) float64 { return r.TallyFact(pageclass.Shop, key).F1() }
	review := func(key string) float64 { return r.TallyFact(pageclass.Review, key).F1() }
	for _, figure := range []struct {
		name         string
		floor, value float64
	}{
		{"name", 0.96, product("name")},
		{"price", 0.92, product("price")},
		{"currency", 0.98, product("currency")},
		{"availability", 0.97, product("availability")},
		{"out of stock", 0.8, evaluate.TallyOutOfStock(r).F1()},
		{"brand", 0.82, product("brand")},
		{"category", 0.82, product("category")},
		{"SKU", 0.82, product("sku")},
		{"GTIN", 0.85, product("gtin")},
		{"priced product pages that get a price", 0.9, evaluate.PriceCoverage(r)},
		{"other pages that get no price", 0.99, 1 - evaluate.StrayPriceRate(r)},
		{"a review's name", 0.75, review("name")},
		{"that in English and Russian", 0.75, r.Where(evaluate.EnglishOrRussian).TallyFact(pageclass.Review, "name").F1()},
		{"a review's brand", 0.65, review("brand")},
		{"a review's rating", 0.7, review("rating")},
	} {
		t.Logf("%s: %.3f", figure.name, figure.value)
		assert.GreaterOrEqual(t, figure.value, figure.floor, figure.name)
	}
}
