package fit_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/fit"
	"github.com/pageclass/pageclass/internal/labelled"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

// requireServedAsTrained compares the margins of training's own counts with those from raw inputs and a saved file.
func requireServedAsTrained(t *testing.T, trainer fit.Trainer, serve func(*model.Model) (*evaluate.Report, error)) {
	t.Helper()
	m, inTraining, err := trainer.TrainWithMargins()
	require.NoError(t, err)

	path := filepath.Join(t.TempDir(), "saved.model")
	require.NoError(t, m.Save(path))
	loaded, err := model.Load(path)
	require.NoError(t, err)
	served, err := serve(loaded)
	require.NoError(t, err)

	require.Len(t, served.Cases, len(inTraining))
	for i, c := range served.Cases {
		var margins []float64
		if c.Label != pageclass.Unknown {
			for _, class := range served.Classes {
				margins = append(margins, c.Score(class).Margin)
			}
		}
		require.InDeltaSlice(t, inTraining[i], margins, 1e-5, c.ID) // both keep products in single precision
	}
}

func requirePagesServedAsTrained(t *testing.T, lists model.Lists, manifests ...string) {
	t.Helper()
	pages := crawl.Reader{}.Files(manifests...)
	data, err := labelled.ReadPages(labelled.PageOptions{Lists: lists}, pages)
	require.NoError(t, err)
	trainer, err := data.Examples.Trainer(fit.DefaultPageSettings())
	require.NoError(t, err)
	requireServedAsTrained(t, trainer, func(m *model.Model) (*evaluate.Report, error) {
		c, err := pageclass.New(pageclass.Options{Model: m})
		require.NoError(t, err)
		return labelled.EvaluatePages(c, pages)
	})
}

func TestFixturesAreServedAsTrained(t *testing.T) {
	manifest := testpages.WriteRows(t, testpages.TrainingSet(t))
	requirePagesServedAsTrained(t, nil, manifest)
	requirePagesServedAsTrained(t, nil, testpages.WriteRows(t, testpages.TrainingSetWithKinds(t)))
	requirePagesServedAsTrained(t, model.Lists{"brand": {"acme"}, "teaware": {"kettle", "чайник", "add to cart"}}, manifest)
}

func TestCorpusIsServedAsTrained(t *testing.T) {
	requirePagesServedAsTrained(t, nil, testpages.TrainingManifests(t)...)
}

func TestSnippetsAreServedAsTrained(t *testing.T) {
	var rows []crawl.Snippet
	for _, name := range []string{"snippets-train.jsonl", "snippets-dev.jsonl"} {
		file, err := os.ReadFile(testpages.CorpusFile(t, name))
		require.NoError(t, err)
		rows = slices.AppendSeq(rows, crawl.Reader{}.Snippets(name, bytes.NewReader(file)))
	}
	data, err := labelled.ReadSnippets(nil, slices.Values(rows))
	require.NoError(t, err)
	trainer, err := data.Examples.Trainer(fit.DefaultSnippetSettings())
	require.NoError(t, err)
	requireServedAsTrained(t, trainer, func(m *model.Model) (*evaluate.Report, error) {
		c, err := snippet.New(snippet.Options{Model: m})
		require.NoError(t, err)
		return labelled.EvaluateSnippets(c, slices.Values(rows))
	})
}

func TestSubsetLearnsFromNoOtherExample(t *testing.T) {
	trainOnAllButLast := func(lastLabel string) string {
		rows := testpages.TrainingSet(t)
		rows[len(rows)-1].Label = lastLabel
		data, err := labelled.ReadPages(labelled.PageOptions{}, crawl.Reader{}.Files(testpages.WriteRows(t, rows)))
		require.NoError(t, err)
		trainer, err := data.Examples.Trainer(fit.DefaultPageSettings())
		require.NoError(t, err)
		subset := make([]int, len(rows)-1)
		for i := range subset {
			subset[i] = i
		}
		m, err := trainer.TrainOn(subset)
		require.NoError(t, err)
		return m.ID()
	}
	require.Equal(t, trainOnAllButLast("shop"), trainOnAllButLast("other"))
}
