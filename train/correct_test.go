package train

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

func corrected(t *testing.T, parent *model.Model, rows ...testpages.Page) *Correction {
	t.Helper()
	done, err := Correct(crawl.Reader{}.Files(testpages.WriteRows(t, rows)), CorrectOptions{From: parent})
	require.NoError(t, err)
	return done
}

func relabelled(t *testing.T, fixture, label, kind string) testpages.Page {
	t.Helper()
	p := testpages.Fixture(t, fixture)
	p.Label, p.Kind = label, kind
	return p
}

func outcomesOf(done *Correction) map[Outcome]int {
	outcomes := map[Outcome]int{}
	for _, fix := range done.Fixes {
		outcomes[fix.Outcome]++
	}
	return outcomes
}

func TestCorrectionMendsLabelsAndKinds(t *testing.T) {
	builtIn, err := pageclass.New(pageclass.Options{})
	require.NoError(t, err)
	parent := builtIn.Model().Spec()
	rows := []testpages.Page{
		relabelled(t, "shop-en-product", "review", ""), // the shop must give way too
		relabelled(t, "review-ru-single", "other", "forum"),
		relabelled(t, "shop-ru-catalog", "shop", "front"),
		relabelled(t, "other-en-news", "other", "recipe"),
		relabelled(t, "shop-de-product", "shop", "product"),
	}
	done := corrected(t, nil, rows...)
	assert.Equal(t, map[Outcome]int{Mended: 4, RightAlready: 1}, outcomesOf(done))
	assert.Equal(t, []string{`"recipe" is a new kind of other`}, done.Notes)

	spec := done.Model.Spec()
	assert.Equal(t, builtIn.Model().ID(), spec.Parent)
	assert.Equal(t, parent.Lists, spec.Lists)
	assert.Equal(t, parent.Rankers, spec.Rankers)
	assert.Equal(t, parent.Heads[2:], spec.Heads[2:len(parent.Heads)])
	assert.Greater(t, len(spec.Features), len(parent.Features))
	assert.Equal(t, done.Model.ID(), corrected(t, nil, rows...).Model.ID(), "the parent is unchanged, and the result repeats")
}

func TestCorrectionOfFormat1(t *testing.T) {
	parent, err := model.Load(testpages.Path("testdata", "models", "format-1-pages.model"))
	require.NoError(t, err)
	done := corrected(t, parent, relabelled(t, "shop-en-product", "other", "recipe"))
	assert.Equal(t, map[Outcome]int{Mended: 1}, outcomesOf(done))
	assert.Equal(t, []string{"the model has no kinds of other, so those of the rows are not used"}, done.Notes)

	done = corrected(t, parent, relabelled(t, "shop-en-product", "shop", ""), relabelled(t, "shop-en-product", "other", ""))
	assert.Equal(t, 1, outcomesOf(done)[StillWrong], "the rows contradict each other")
}

func TestCorrectionNeedsLabelledPages(t *testing.T) {
	for cause, rows := range map[string][]testpages.Page{"no labelled page": nil, "has no label": {relabelled(t, "shop-en-product", "", "")}} {
		_, err := Correct(crawl.Reader{}.Files(testpages.WriteRows(t, rows)), CorrectOptions{})
		assert.ErrorContains(t, err, cause)
	}
}
