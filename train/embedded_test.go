package train

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

func TestEmbeddedModelIsCurrent(t *testing.T) {
	pages := readFiles(t, PageOptions{Facts: corpusFacts(t)}, testpages.TrainingManifests(t)...)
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

	require.Lenf(t, embedded.Heads, len(fresh.Heads), advice, "the number of heads")
	for i, head := range fresh.Heads {
		got := embedded.Heads[i]
		require.Equalf(t, [2]string{head.KindOf, head.Name}, [2]string{got.KindOf, got.Name}, advice, "a class or a kind")
		require.InDeltaMapValuesf(t, numbersOf(head), numbersOf(got), 1e-4, advice, "the head or the blend of "+head.Name)
	}

	require.ElementsMatchf(t, slices.Collect(maps.Keys(fresh.Rankers)), slices.Collect(maps.Keys(embedded.Rankers)), advice, "a ranker")
	for name, weights := range fresh.Rankers {
		require.InDeltaMapValuesf(t, weights, embedded.Rankers[name], 0.00015, advice, "the ranker "+name)
	}

	// Len would print every feature.
	require.Zerof(t, len(fresh.Features)-len(embedded.Features), advice, "the number of features")
	for i, want := range fresh.Features {
		got, name := embedded.Features[i], want.Zone+":"+want.Term
		require.Equalf(t, name, got.Zone+":"+got.Term, advice, "a feature")
		for head, w := range want.Weights { // each may differ by one in the last digit that a file keeps
			require.InDeltaf(t, w.Scale, got.Weights[head].Scale, 0.015, advice, "the scale of "+name)
			require.InDeltaf(t, w.Value, got.Weights[head].Value, 0.00015, advice, "the weight of "+name)
		}
	}
	require.Truef(t, maps.EqualFunc(fresh.Words, embedded.Words, slices.Equal), advice, "a stem's words")
}

func numbersOf(h model.Head) map[string]float64 {
	numbers := map[string]float64{"intercept": h.Intercept, "threshold": h.Threshold, "slope": h.Slope, "offset": h.Offset, "share": h.Share}
	if b := h.Blend; b != nil {
		maps.Copy(numbers, map[string]float64{"constant": b.Constant, "floor": b.Floor, "SVM": b.SVM, "best own": b.BestOwn, "best other": b.BestOther})
		for i, weight := range b.Kinds {
			numbers[fmt.Sprint("kind ", i)] = weight
		}
	}
	return numbers
}
