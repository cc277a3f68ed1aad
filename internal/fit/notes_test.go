package fit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/fit"
	"github.com/pageclass/pageclass/internal/labelled"
	"github.com/pageclass/pageclass/internal/testpages"
)

func TestNotesSayThatTheSolverStoppedAtItsLimit(t *testing.T) {
	rows := testpages.TrainingSet(t)
	require.Equal(t, "other", rows[0].Label)
	rows[0].Label = "shop" // against its copies, so that no plane separates the shops
	data, err := labelled.ReadPages(labelled.PageOptions{}, crawl.Reader{}.Files(testpages.WriteRows(t, rows)))
	require.NoError(t, err)
	notesAfterTraining := func(cost float64) []string {
		settings := fit.DefaultPageSettings()
		settings.Costs = []float64{cost}
		trainer, err := data.Examples.Trainer(settings)
		require.NoError(t, err)
		_, err = trainer.Train()
		require.NoError(t, err)
		return data.Examples.Notes()
	}

	assert.Empty(t, notesAfterTraining(1))
	notes := notesAfterTraining(1e6)
	require.Len(t, notes, 1)
	assert.Contains(t, notes[0], "the solver stopped at its limit of 1000 passes for shop")
}
