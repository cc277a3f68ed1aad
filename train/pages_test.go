package train

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/evaluate"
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

func TestTrainingOnFixtures(t *testing.T) {
	manifest := testpages.WriteRows(t, testpages.TrainingSet(t))
	pages := readFiles(t, PageOptions{}, manifest)
	m := trained(t, pages, DefaultPageSettings())

	assert.Equal(t, m.ID(), trained(t, readFiles(t, PageOptions{}, manifest), DefaultPageSettings()).ID())
	reseeded := DefaultPageSettings()
	reseeded.Seed++
	assert.NotEqual(t, m.ID(), trained(t, pages, reseeded).ID())
}

func TestKindsComeFromTheRows(t *testing.T) {
	rows := testpages.TrainingSetWithKinds(t)
	for i, row := range rows {
		switch {
		case row.ID == "shop-en-catalog-a":
			rows[i].Kind = "auction"
		case row.Label == "review":
			rows[i].Kind = ""
		case row.Kind == "forum":
			rows[i].Kind = "message board"
		}
	}
	manifest := testpages.WriteRows(t, rows)
	pages := readFiles(t, PageOptions{}, manifest)
	report := evaluated(t, trained(t, pages, DefaultPageSettings()), manifest)

	assert.Contains(t, pages.Notes(), `the kind "auction" of shop gets no head: that takes 5 pages from 3 sites`)
	for _, c := range report.Cases {
		assert.Equal(t, c.Truth, c.Label, c.ID)
		assert.Equal(t, strings.Replace(c.Kind, "auction", "catalog", 1), c.CalledKind, c.ID)
	}
}

func TestRowsWithoutKindsTrainOnlyTheClasses(t *testing.T) {
	pages := readFiles(t, PageOptions{}, testpages.WriteRows(t, testpages.TrainingSet(t)))
	heads := trained(t, pages, DefaultPageSettings()).Spec().Heads
	require.Len(t, heads, 2)
	assert.Nil(t, heads[0].Blend)
	assert.Nil(t, heads[1].Blend)
	assert.Empty(t, pages.Notes())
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
}

func TestBadTrainingData(t *testing.T) {
	for cause, spoil := range map[string]func(*testpages.Page){
		`has the label "shoop", which is not one of [shop review other]`: func(p *testpages.Page) { p.Label = "shoop" },
		"has no label": func(p *testpages.Page) { p.Label = "" },
		"too few pages labelled review: there are 0": func(p *testpages.Page) {
			p.Label = strings.Replace(p.Label, "review", "OTHER", 1)
		},
		"too few pages labelled shop: there are 30 from 1 sites": func(p *testpages.Page) { p.URL = p.ID + ".one.co.uk" },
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

func TestCrossValidationNeedsThePages(t *testing.T) {
	pages := readFiles(t, PageOptions{}, testpages.WriteRows(t, testpages.TrainingSet(t)))
	_, err := pages.CrossValidate(DefaultPageSettings(), 3)
	assert.ErrorContains(t, err, "PageOptions.ForValidation")
}

func TestCrossValidationOnCorpus(t *testing.T) {
	pages := readFiles(t, PageOptions{ForValidation: true, Facts: corpusFacts(t)}, testpages.TrainingManifests(t)...)
	report, err := pages.CrossValidate(DefaultPageSettings(), 5)
	require.NoError(t, err)
	web := report.Where(func(c Case) bool { return c.Set == "web" })
	eleven := report.Where(func(c Case) bool {
		return slices.Contains([]string{"de", "es", "fr", "it", "ja", "nl", "pl", "pt", "tr", "uk", "zh"}, c.Lang)
	})
	assert.GreaterOrEqual(t, report.Tally(pageclass.Shop).F1(), 0.945)
	assert.GreaterOrEqual(t, report.Tally(pageclass.Review).F1(), 0.84)
	assert.LessOrEqual(t, web.FalseAlarmRate(), 0.01)
	assert.GreaterOrEqual(t, evaluate.KindAccuracy(report, pageclass.Shop), 0.95)
	assert.GreaterOrEqual(t, evaluate.LanguageAccuracy(eleven), 0.95)
	for _, class := range report.Classes {
		assert.LessOrEqual(t, report.CalibrationError(class), 0.03)
	}
	alterations := evaluate.Alterations(report)
	require.Len(t, alterations, 2)
	for _, a := range alterations {
		lost := report.Count(func(c Case) bool { return c.Label != pageclass.Unknown }) - len(a.Report.Cases)
		assert.LessOrEqual(t, a.Changed+evaluate.Ratio(lost, len(report.Cases)), 0.03, a.Name)
	}
	t.Run("facts", func(t *testing.T) { assertFactFloors(t, report) })
}

func TestAccuracyOnUnseenSites(t *testing.T) {
	pages := readFiles(t, PageOptions{}, testpages.CorpusFile(t, "train.jsonl"))
	report := evaluated(t, trained(t, pages, DefaultPageSettings()), testpages.CorpusFile(t, "dev.jsonl"))
	assert.GreaterOrEqual(t, report.Tally(pageclass.Shop).F1(), 0.90)
	assert.GreaterOrEqual(t, report.Tally(pageclass.Review).F1(), 0.83)
}
