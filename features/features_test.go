package features_test

import (
	"bytes"
	"io"
	"os/exec"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/features"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/train"
)

// The model is trained on the pages themselves, so that it knows all their words.
func TestNamesAreThoseThatExplainShows(t *testing.T) {
	data, err := train.ReadPages(crawl.Reader{}.Files(testpages.WriteRows(t, testpages.TrainingSet(t))), train.PageOptions{})
	require.NoError(t, err)
	m, err := data.Train(train.DefaultPageSettings())
	require.NoError(t, err)
	classifier, err := pageclass.New(pageclass.Options{Model: m})
	require.NoError(t, err)

	for _, p := range testpages.Fixtures(t) {
		set, err := features.Read(bytes.NewReader(p.HTML), features.Page{})
		require.NoError(t, err)
		e, err := classifier.Explain(bytes.NewReader(p.HTML), pageclass.Page{})
		require.NoError(t, err)
		for head, why := range []model.Explanation{e.WhyShop, e.WhyReview} {
			var weighed, shown []string
			for _, f := range m.Spec().Features {
				if name := f.Zone + ":" + f.Term; set[name] > 0 && f.Weights[head].Value != 0 {
					weighed = append(weighed, name)
				}
			}
			for _, c := range why.Contributions {
				shown = append(shown, c.Feature)
			}
			require.NotEmpty(t, shown)
			assert.ElementsMatch(t, shown, weighed, p.ID)
		}
	}
}

func TestLittleTextStillHasFeatures(t *testing.T) {
	set, err := features.Read(strings.NewReader(`<title>Kettle</title><div id="app"></div>`), features.Page{})
	require.NoError(t, err)
	assert.Equal(t, 1, set["title:kettl"])

	set, err = features.Read(strings.NewReader(""), features.Page{})
	require.NoError(t, err)
	assert.NotNil(t, set)
}

func TestCountsStop(t *testing.T) {
	set, err := features.Read(strings.NewReader("<p>"+strings.Repeat("the kettle ", 1000)), features.Page{})
	require.NoError(t, err)
	assert.Equal(t, 255, set["text:kettl"])
}

func TestUnreadableInput(t *testing.T) {
	for input, reason := range map[string]string{
		"%PDF-1.7\n\x00\x01\x02\x03":                   "not HTML",
		"Plain text of some length, with no tag in it": "not HTML",
		"<p>" + strings.Repeat("\xF7\xE0\xE9 ", 50):    "undecodable",
	} {
		set, err := features.Read(strings.NewReader(input), features.Page{})
		require.ErrorContains(t, err, reason)
		assert.Nil(t, set)
	}
	_, err := features.Read(iotest.ErrReader(io.ErrClosedPipe), features.Page{})
	assert.ErrorIs(t, err, io.ErrClosedPipe)
}

func TestLimits(t *testing.T) {
	_, err := features.Read(strings.NewReader(""), features.Page{URL: strings.Repeat("a", pageclass.DefaultMaxURLSize+1)})
	require.ErrorIs(t, err, features.ErrTooLarge)
	_, err = features.Read(strings.NewReader("<!--"+strings.Repeat(" ", pageclass.DefaultMaxPageSize)), features.Page{})
	require.ErrorIs(t, err, features.ErrTooLarge)
	_, err = features.Reader{MaxPageSize: 8}.Read(strings.NewReader("<p>A kettle"), features.Page{})
	require.ErrorIs(t, err, pageclass.ErrTooLarge)
	_, err = features.Reader{MaxURLSize: -1}.Read(strings.NewReader(""), features.Page{})
	assert.ErrorContains(t, err, "negative")
}

func TestLinksNoModel(t *testing.T) {
	embedded, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{.EmbedFiles}}", ".").Output()
	require.NoError(t, err)
	assert.Contains(t, string(embedded), "lists/")
	assert.NotContains(t, string(embedded), "default.")
}
