package train

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

func TestEmbeddedModelIsCurrent(t *testing.T) {
	pages := readFiles(t, PageOptions{}, testpages.CorpusFile(t, "train.jsonl"), testpages.CorpusFile(t, "dev.jsonl"))
	embedded, err := pageclass.New(pageclass.Options{})
	require.NoError(t, err)
	requireSameTraining(t, trained(t, pages, DefaultPageSettings()).Spec(), embedded.Model().Spec())
}

func TestEmbeddedSnippetModelIsCurrent(t *testing.T) {
	data, err := ReadSnippets(corpusSnippets(t), nil)
	require.NoError(t, err)
	fresh, err := data.Train(DefaultSnippetSettings())
	require.NoError(t, err)
	embedded, err := snippet.New(snippet.Options{})
	require.NoError(t, err)
	requireSameTraining(t, fresh.Spec(), embedded.Model().Spec())
}

// requireSameTraining does not compare ids: the last digit of a number may differ between processors.
func requireSameTraining(t *testing.T, fresh, embedded model.Spec) {
	t.Helper()
	const advice = "%s differs, so train the embedded model again: see docs/training.md"
	require.Equalf(t, fresh.Digest, embedded.Digest, advice, "the data")
	require.Equalf(t, fresh.Lists, embedded.Lists, advice, "a list")
	require.Equalf(t, fresh.RawZones, embedded.RawZones, advice, "a raw zone")

	require.Lenf(t, embedded.Classes, len(fresh.Classes), advice, "the number of classes")
	numbers := func(c model.Class) map[string]float64 {
		return map[string]float64{"intercept": c.Intercept, "threshold": c.Threshold, "slope": c.Slope, "offset": c.Offset, "share": c.Share}
	}
	for i, class := range fresh.Classes {
		for name, want := range numbers(class) {
			require.InDeltaf(t, want, numbers(embedded.Classes[i])[name], 1e-4, advice, "the "+name+" of "+class.Name)
		}
	}

	// Len would print every feature.
	require.Zerof(t, len(fresh.Features)-len(embedded.Features), advice, "the number of features")
	for i, want := range fresh.Features {
		got, name := embedded.Features[i], want.Zone+":"+want.Term
		require.Equalf(t, name, got.Zone+":"+got.Term, advice, "a feature")
		for class, w := range want.Weights {
			require.InDeltaf(t, w.Scale, got.Weights[class].Scale, 1, advice, "the scale of "+name)
			require.InDeltaf(t, w.Value, got.Weights[class].Value, 1, advice, "the weight of "+name)
		}
	}
}
