package train

import (
	"bytes"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

func readFiles(tb testing.TB, o PageOptions, paths ...string) *Pages {
	tb.Helper()
	pages, err := ReadPages(crawl.Reader{}.Files(paths...), o)
	require.NoError(tb, err)
	return pages
}

func trained(tb testing.TB, pages *Pages, s PageSettings) *model.Model {
	tb.Helper()
	m, err := pages.Train(s)
	require.NoError(tb, err)
	return m
}

func evaluated(t *testing.T, m *model.Model, paths ...string) *Report {
	t.Helper()
	path := filepath.Join(t.TempDir(), "saved.model")
	require.NoError(t, m.Save(path))
	loaded, err := model.Load(path)
	require.NoError(t, err)
	c, err := pageclass.New(pageclass.Options{Model: loaded})
	require.NoError(t, err)
	report, err := EvaluatePages(c, crawl.Reader{}.Files(paths...))
	require.NoError(t, err)
	return report
}

// requireServedAsTrained compares the margins of training's own counts with those from raw bytes and a saved file.
func requireServedAsTrained(t *testing.T, d *dataset, m *model.Model, served *Report) {
	t.Helper()
	inTraining, err := d.judgeAll(m.Spec(), d.examples)
	require.NoError(t, err)
	require.Len(t, served.Cases, len(inTraining))
	byID := map[string]Case{}
	for _, c := range served.Cases {
		byID[c.ID] = c
	}
	for _, want := range inTraining {
		want.altered = nil
		require.Equal(t, want, byID[want.ID])
	}
}

func TestTrainingOnFixtures(t *testing.T) {
	manifest := testpages.WriteRows(t, testpages.TrainingSet(t))
	pages := readFiles(t, PageOptions{}, manifest)
	m := trained(t, pages, DefaultPageSettings())
	requireServedAsTrained(t, pages.data, m, evaluated(t, m, manifest))

	assert.Equal(t, m.ID(), trained(t, readFiles(t, PageOptions{}, manifest), DefaultPageSettings()).ID())
	reseeded := DefaultPageSettings()
	reseeded.Seed++
	assert.NotEqual(t, m.ID(), trained(t, pages, reseeded).ID())
}

func TestPaperPresetHasOnlyThePapersFeatures(t *testing.T) {
	rows := testpages.TrainingSet(t)
	for i := range rows {
		rows[i].URL, rows[i].Site = "a.example/shop/review", rows[i].ID
	}
	m := trained(t, readFiles(t, PageOptions{}, testpages.WriteRows(t, rows)), PaperPageSettings())
	for class, want := range [][]string{
		{"brands", "buy-controls", "cart-tags", "distinct-brands", "url-shop-tokens"},
		{
			"appraisals", "characters", "distinct-appraisals", "sentences-over-40", "sentences-to-15", "sentences-to-25",
			"sentences-to-3", "sentences-to-40", "sentences-to-7", "url-review-tokens", "words",
		},
	} {
		stems, counts := 0, []string{}
		for _, f := range m.Spec().Features {
			switch name, _, _ := strings.Cut(f.Term, ">="); {
			case f.Weights[class].Scale == 0:
			case f.Zone == "text":
				stems++
			default:
				counts = append(counts, name)
			}
		}
		assert.Subset(t, want, counts)
		assert.Contains(t, counts, want[len(want)-1])
		if class == 0 {
			assert.Equal(t, 100, stems)
		}
	}
}

func TestOwnListsTravelInTheModel(t *testing.T) {
	lists := model.Lists{"brand": {"acme"}, "teaware": {"kettle", "чайник", "add to cart"}}
	manifest := testpages.WriteRows(t, testpages.TrainingSet(t))
	pages := readFiles(t, PageOptions{Lists: lists}, manifest)
	m := trained(t, pages, DefaultPageSettings())
	assert.Equal(t, []string{"acme"}, m.Spec().Lists["brand"])
	assert.True(t, slices.ContainsFunc(m.Spec().Features, func(f model.Feature) bool { return f.Term == "button.teaware>=1" }))
	requireServedAsTrained(t, pages.data, m, evaluated(t, m, manifest))
}

func TestBadTrainingData(t *testing.T) {
	for cause, spoil := range map[string]func(*testpages.Page){
		`has the label "shoop", which is not one of [shop review other]`: func(p *testpages.Page) { p.Label = "shoop" },
		"has no label": func(p *testpages.Page) { p.Label = "" },
		"too few pages labelled review: there are 0": func(p *testpages.Page) {
			p.Label = strings.Replace(p.Label, "review", "OTHER", 1)
		},
		"too few pages labelled shop: there are 21 from 1 sites": func(p *testpages.Page) { p.URL = p.ID + ".one.co.uk" },
	} {
		rows := testpages.TrainingSet(t)
		for i := range rows {
			spoil(&rows[i])
		}
		pages, err := ReadPages(crawl.Reader{}.Files(testpages.WriteRows(t, rows)), PageOptions{})
		if err == nil {
			_, err = pages.Train(DefaultPageSettings())
		}
		assert.ErrorContains(t, err, cause)
	}
}

func TestFoldsKeepSitesWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	examples := make([]*example, 500)
	for i := range examples {
		examples[i] = &example{Case: Case{Truth: pageclass.Label(1 + random.IntN(3))}, site: random.IntN(60)}
	}
	tested := 0
	for _, f := range splitBySite(examples, 5, 0) {
		require.Len(t, f.train, len(examples)-len(f.test))
		tested += len(f.test)
		for _, e := range f.test {
			require.False(t, slices.ContainsFunc(f.train, func(other *example) bool { return other.site == e.site }))
		}
	}
	assert.Equal(t, len(examples), tested)
}

func TestSigmoidRecoversItsCurve(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	samples := make([]sample, 20000)
	for i := range samples {
		output := random.NormFloat64()
		samples[i] = sample{output, random.Float64() < linear.Sigmoid(3*output-1)}
	}
	curve := fitSigmoid(samples)
	assert.InDelta(t, 3, curve.slope, 0.1)
	assert.InDelta(t, -1, curve.offset, 0.1)
}

func TestStatistics(t *testing.T) {
	c := census{positives: 10, negatives: 10}
	assert.InDelta(t, 1, c.score(presence{positives: 10}, InformationGain), 1e-12)
	assert.InDelta(t, 0, c.score(presence{positives: 4, negatives: 4}, InformationGain), 1e-12)
	assert.InDelta(t, 7.2, c.score(presence{positives: 8, negatives: 2}, ChiSquare), 1e-12)
}

func TestReport(t *testing.T) {
	shop, review, other := pageclass.Shop, pageclass.Review, pageclass.Other
	r := &Report{Classes: pageClasses, Cases: []Case{
		{Site: "a", Truth: shop, Label: shop, Shop: model.Score{Match: true, Probability: 0.9}},
		{Site: "b", Truth: shop, Label: other, Shop: model.Score{Probability: 0.4}},
		{Site: "c", Truth: other, Label: shop, Shop: model.Score{Match: true, Probability: 0.9}, ID: "<script>"},
		{Site: "d", Truth: other, Label: other, Shop: model.Score{Probability: 0.1}},
		{Site: "e", Truth: review, Label: pageclass.Unknown},
	}}
	assert.Equal(t, Tally{Hits: 1, Misses: 1, FalseAlarms: 1, Rejections: 2}, r.Tally(shop))
	assert.InDelta(t, 0.5, r.Tally(shop).F1(), 0)
	assert.InDelta(t, 0.5, r.FalseAlarmRate(), 0)
	assert.InDelta(t, (2*0.4+0.6+0.1)/4, r.CalibrationError(shop), 1e-12)
	assert.Len(t, r.Mistakes().Rows, 1+3)

	var page bytes.Buffer
	require.NoError(t, r.WriteHTML(&page))
	assert.Equal(t, 4, strings.Count(page.String(), "<svg"))
	assert.Contains(t, page.String(), "&lt;script&gt;")
	assert.NotContains(t, page.String(), "NaN")
}

func TestCrossValidationOnCorpus(t *testing.T) {
	pages := readFiles(t, PageOptions{AlteredCopies: true}, testpages.CorpusFile(t, "train.jsonl"), testpages.CorpusFile(t, "dev.jsonl"))
	report, err := pages.CrossValidate(DefaultPageSettings(), 5)
	require.NoError(t, err)
	in := func(lang string) *Report { return report.Where(func(c Case) bool { return c.Lang == lang }) }
	assert.GreaterOrEqual(t, report.Tally(pageclass.Shop).F1(), 0.94)
	assert.GreaterOrEqual(t, in("ru").Tally(pageclass.Shop).F1(), 0.94)
	assert.GreaterOrEqual(t, in("other").Tally(pageclass.Shop).F1(), 0.88)
	assert.GreaterOrEqual(t, report.Tally(pageclass.Review).F1(), 0.87)
	assert.LessOrEqual(t, report.FalseAlarmRate(), 0.025)
	for i, class := range pageClasses {
		assert.LessOrEqual(t, report.CalibrationError(class), 0.03)
		assert.LessOrEqual(t, report.count(func(c Case) bool { return c.altered[i] != c.Label }), len(report.Cases)*3/100)
	}
}

func TestEmbeddedModelIsCurrent(t *testing.T) {
	manifests := []string{testpages.CorpusFile(t, "train.jsonl"), testpages.CorpusFile(t, "dev.jsonl")}
	pages := readFiles(t, PageOptions{}, manifests...)
	c, err := pageclass.New(pageclass.Options{})
	require.NoError(t, err)
	fresh := trained(t, pages, DefaultPageSettings())
	requireSameTraining(t, fresh, c.Model())
	requireServedAsTrained(t, pages.data, fresh, evaluated(t, fresh, manifests...))
}

// requireSameTraining does not compare ids: the last digit of a weight may differ between processors.
func requireSameTraining(t *testing.T, fresh, embedded *model.Model) {
	t.Helper()
	const advice = "train the embedded model again: see docs/training.md"
	require.Equal(t, fresh.Spec().Digest, embedded.Spec().Digest, advice)
	require.Equal(t, fresh.Spec().Lists, embedded.Spec().Lists, advice)
	for i, class := range fresh.Spec().Classes {
		require.InDelta(t, class.Intercept, embedded.Spec().Classes[i].Intercept, 1e-4, advice)
	}
}

func TestAccuracyOnUnseenSites(t *testing.T) {
	pages := readFiles(t, PageOptions{}, testpages.CorpusFile(t, "train.jsonl"))
	report := evaluated(t, trained(t, pages, DefaultPageSettings()), testpages.CorpusFile(t, "dev.jsonl"))
	assert.GreaterOrEqual(t, report.Tally(pageclass.Shop).F1(), 0.90)
	assert.GreaterOrEqual(t, report.Tally(pageclass.Review).F1(), 0.83)
}
