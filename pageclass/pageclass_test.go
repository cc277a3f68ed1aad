package pageclass_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"image"
	"image/png"
	"io"
	"math"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"

	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

func newClassifier(tb testing.TB, o pageclass.Options) *pageclass.Classifier {
	tb.Helper()
	c, err := pageclass.New(o)
	require.NoError(tb, err)
	return c
}

func pageOf(p testpages.Page) pageclass.Page {
	return pageclass.Page{URL: p.URL, ContentType: p.ContentType}
}

func classify(tb testing.TB, c *pageclass.Classifier, p testpages.Page) pageclass.Result {
	tb.Helper()
	result, err := c.Classify(bytes.NewReader(p.HTML), pageOf(p))
	require.NoError(tb, err)
	return result
}

func classifyTokens(tb testing.TB, c *pageclass.Classifier, p testpages.Page) pageclass.Result {
	tb.Helper()
	feed := c.NewFeed(pageOf(p))
	for z := html.NewTokenizer(bytes.NewReader(p.HTML)); z.Next() != html.ErrorToken; {
		feed.Add(z.Token())
	}
	result, err := feed.Result()
	require.NoError(tb, err)
	return result
}

func classifyTree(tb testing.TB, c *pageclass.Classifier, p testpages.Page) pageclass.Result {
	tb.Helper()
	doc, err := html.Parse(bytes.NewReader(p.HTML))
	require.NoError(tb, err)
	result, err := c.ClassifyTree(doc, pageOf(p))
	require.NoError(tb, err)
	return result
}

func TestFixtures(t *testing.T) {
	c := newClassifier(t, pageclass.Options{})
	for _, p := range testpages.Fixtures(t) {
		t.Run(p.ID, func(t *testing.T) {
			result, err := pageclass.Classify(bytes.NewReader(p.HTML), pageclass.Page{})
			require.NoError(t, err)
			assert.Equal(t, p.Label, result.Label.String())
			assert.Equal(t, p.Lang, result.Lang)
			assert.Equal(t, c.Model().ID(), result.Model)
			assert.Equal(t, result, classifyTokens(t, c, p))
			assert.Equal(t, result, classifyTree(t, c, p))
		})
	}
}

func TestTreesAgreeOnCorpus(t *testing.T) {
	c, pages := newClassifier(t, pageclass.Options{}), testpages.Corpus(t, "train.jsonl", "dev.jsonl")
	same := 0
	for _, p := range pages {
		want := classify(t, c, p)
		decoded, err := charset.NewReaderLabel(cmp.Or(want.Charset, "utf-8"), bytes.NewReader(p.HTML))
		require.NoError(t, err)
		// html.Parse refuses a page nested more than 512 deep, which then counts as a disagreement.
		if doc, err := html.Parse(decoded); err == nil {
			got, err := c.ClassifyTree(doc, pageOf(p))
			require.NoError(t, err)
			if got.Label == want.Label {
				same++
			}
		}
	}
	t.Logf("%d of %d labels are the same", same, len(pages))
	assert.GreaterOrEqual(t, same*100, len(pages)*99)
}

func TestModes(t *testing.T) {
	// With so low a threshold every page is a review, so a shop matches both.
	parallel := newClassifier(t, pageclass.Options{ReviewThreshold: -100})
	sequential := newClassifier(t, pageclass.Options{ReviewThreshold: -100, Mode: pageclass.Sequential})
	for _, p := range testpages.Fixtures(t) {
		want := classify(t, parallel, p)
		assert.True(t, want.Review.Match)
		if p.Label == "shop" {
			assert.Equal(t, pageclass.Shop, want.Label)
			want.Review = model.Score{}
		}
		assert.Equal(t, want, classify(t, sequential, p))
	}
}

func TestMixAndPrecision(t *testing.T) {
	p := testpages.Fixture(t, "shop-en-product-with-opinions")
	c := newClassifier(t, pageclass.Options{})
	plain := classify(t, c, p).Shop
	odds := func(p float64) float64 { return p / (1 - p) }

	rare := classify(t, newClassifier(t, pageclass.Options{Mix: pageclass.Mix{Shop: 0.1}}), p).Shop
	assert.InDelta(t, plain.Margin, rare.Margin, 0)
	assert.InEpsilon(t, odds(plain.Probability)*odds(0.1)/odds(c.Model().Spec().Heads[0].Share), odds(rare.Probability), 1e-9)
	assert.False(t, classify(t, newClassifier(t, pageclass.Options{Mix: pageclass.Mix{Shop: 1e-7}}), p).Shop.Match)

	for precision, match := range map[float64]bool{plain.Probability - 1e-6: true, plain.Probability + 1e-6: false} {
		assert.Equal(t, match, classify(t, newClassifier(t, pageclass.Options{Precision: precision}), p).Shop.Match)
	}
}

func TestBadOptions(t *testing.T) {
	other, err := model.New(model.Spec{Kind: model.Snippets, Heads: []model.Head{{Name: "review", Slope: 1, Share: 0.5}}})
	require.NoError(t, err)
	for _, o := range []pageclass.Options{
		{Mode: 2}, {Precision: 95}, {Precision: math.NaN()}, {Mix: pageclass.Mix{Shop: 4}}, {Mix: pageclass.Mix{Review: -1}},
		{MaxPageSize: -1}, {Model: other}, {Model: &model.Model{}},
	} {
		_, err := pageclass.New(o)
		assert.Error(t, err, "%+v", o)
	}
}

func TestExplanationsSumToTheMargin(t *testing.T) {
	c := newClassifier(t, pageclass.Options{})
	for _, class := range c.Model().Spec().Heads[:2] {
		require.NotNil(t, class.Blend, "the margins must be blends")
	}
	for _, p := range testpages.Fixtures(t) {
		e, err := c.Explain(bytes.NewReader(p.HTML), pageOf(p))
		require.NoError(t, err)
		assert.Equal(t, classify(t, c, p), e.Result)
		for margin, why := range map[float64]model.Explanation{e.Shop.Margin: e.WhyShop, e.Review.Margin: e.WhyReview} {
			sum := why.Intercept
			for _, contribution := range why.Contributions {
				sum += contribution.Value
			}
			assert.InDelta(t, margin, sum, 1e-5) // scoring adds in single precision
			assert.Greater(t, why.Contributions[0].Value, why.Contributions[len(why.Contributions)-1].Value)
		}
	}
}

func TestCallerGivesTheLanguage(t *testing.T) {
	p := testpages.Fixture(t, "review-en-single")
	results := map[string]pageclass.Result{}
	for tag, want := range map[string]string{"": "en", "EN-gb": "en", "ru": "ru", "de": "de", "sv": "other"} {
		result, err := pageclass.Classify(bytes.NewReader(p.HTML), pageclass.Page{Lang: tag})
		require.NoError(t, err)
		assert.Equal(t, want, result.Lang)
		results[tag] = result
	}
	assert.NotEqual(t, results[""].Review.Margin, results["de"].Review.Margin, "a foreign page's words are not used")
}

func TestUnknown(t *testing.T) {
	russian := strings.Replace(string(testpages.Fixture(t, "shop-ru-catalog").HTML), `<meta charset="utf-8">`, "", 1)
	undeclared, err := charmap.Windows1251.NewEncoder().String(russian)
	require.NoError(t, err)
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 9, 9))))
	for _, c := range [][2]string{
		{"", "too little text"},
		{"<title>A long title of an empty shell</title><div id=app></div>", "too little text"},
		{"%PDF-1.7\n1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj", "not HTML"},
		{picture.String(), "not HTML"},
		{`{"message": "this is a JSON answer and no web page"}`, "not HTML"},
		{undeclared, "the text is not utf-8; pass its charset"},
	} {
		result, err := pageclass.Classify(strings.NewReader(c[0]), pageclass.Page{ContentType: "text/html"})
		require.NoError(t, err)
		assert.Equal(t, pageclass.Unknown, result.Label)
		assert.Contains(t, result.Reason, c[1])
	}
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools outlast one collection
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// lastRead measures the memory in use when a page has been read to its end.
type lastRead struct{ live int64 }

func (r *lastRead) Read([]byte) (int, error) {
	r.live = liveBytes()
	return 0, io.EOF
}

func TestMemoryDoesNotGrowWithThePage(t *testing.T) {
	const size = 8 << 20
	var distinct strings.Builder
	for i := 0; distinct.Len() < size; i++ {
		distinct.WriteString(strings.Map(func(r rune) rune { return r - '0' + 'q' }, strconv.Itoa(i)) + "xz ")
	}
	fill := func(s string) string { return strings.Repeat(s, size/len(s)) }
	for name, page := range map[string]string{
		"attribute": `<p class="` + fill("a") + `">`, "attributes": "<p " + fill("a=b ") + ">", "distinct words": distinct.String(),
		"one word": fill("я"), "nesting": fill("<div><span>a "), "unclosed": fill("<noscript><title>"), "references": fill("&#1103;"),
		"linked data": `<script type="application/ld+json">` + fill(`"@type":[`), "inline tags": fill("<b>a"),
	} {
		c := newClassifier(t, pageclass.Options{})
		before, end := liveBytes(), &lastRead{}
		_, err := c.Classify(io.MultiReader(strings.NewReader(page), end), pageclass.Page{})
		require.NoError(t, err)
		require.NotZero(t, end.live)
		assert.Less(t, end.live-before, int64(size*3/4), name)
		runtime.KeepAlive(page)
	}
}

func TestClassifyDoesNotAllocate(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, empties pools at random")
	}
	c := newClassifier(t, pageclass.Options{})
	var r bytes.Reader
	for _, p := range testpages.Fixtures(t) {
		page := pageclass.Page{URL: "https://a.example/b?c=d", ContentType: "text/html; charset=utf-8"}
		allocations := testing.AllocsPerRun(10, func() {
			r.Reset(p.HTML)
			_, _ = c.Classify(&r, page)
		})
		assert.LessOrEqual(t, allocations, 5.0, p.ID)
	}
}

func TestErrors(t *testing.T) {
	p := testpages.Fixture(t, "shop-en-product")
	c := newClassifier(t, pageclass.Options{MaxPageSize: int64(len(p.HTML)), MaxURLSize: 16})
	want := classify(t, c, p)

	_, err := c.Classify(io.MultiReader(bytes.NewReader(p.HTML), strings.NewReader(" ")), pageclass.Page{})
	require.ErrorIs(t, err, pageclass.ErrTooLarge)
	_, err = c.ClassifyTree(nil, pageclass.Page{URL: strings.Repeat("a", 17)})
	require.EqualError(t, err, "URL is larger than the limit of 16 bytes")
	broken := errors.New("broken")
	_, err = c.Classify(io.MultiReader(bytes.NewReader(p.HTML[:2000]), iotest.ErrReader(broken)), pageclass.Page{})
	require.ErrorIs(t, err, broken)

	feed := c.NewFeed(pageclass.Page{})
	_, err = feed.Result()
	require.NoError(t, err)
	_, err = feed.Result()
	require.Error(t, err)

	assert.Equal(t, want, classify(t, c, p), "a failed page leaves nothing behind")
}

func TestResultsDoNotDependOnOtherPagesOrGoroutines(t *testing.T) {
	shared, pages := newClassifier(t, pageclass.Options{}), testpages.Fixtures(t)
	want := make([]pageclass.Result, len(pages))
	for i, p := range pages {
		want[i] = classify(t, newClassifier(t, pageclass.Options{Model: shared.Model()}), p) // which shares no memory
	}
	var running sync.WaitGroup
	for start := range 8 {
		running.Go(func() {
			for n := range 3 * len(pages) {
				i := (start + 5*n) % len(pages)
				got, err := shared.Classify(bytes.NewReader(pages[i].HTML), pageclass.Page{})
				if assert.NoError(t, err) {
					assert.Equal(t, want[i], got)
				}
			}
		})
	}
	running.Wait()
}

func TestResultSurvivesJSON(t *testing.T) {
	want := classify(t, newClassifier(t, pageclass.Options{}), testpages.Fixture(t, "review-ru-single"))
	encoded, err := json.Marshal(want)
	require.NoError(t, err)
	var got pageclass.Result
	require.NoError(t, json.Unmarshal(encoded, &got))
	assert.Equal(t, want, got)
}

func TestEmbeddedModelIsSmall(t *testing.T) {
	size, err := newClassifier(t, pageclass.Options{}).Model().WriteTo(io.Discard)
	require.NoError(t, err)
	assert.Less(t, size, int64(5e6))
}
