package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
)

func TestAgainstCountsAddUpOnPartlyLabelledInput(t *testing.T) {
	old := testpages.Path("testdata", "models", "format-1-pages.model")
	rows := testpages.Fixtures(t)
	o := runWith("", "eval", "--json", "--against", old, testpages.WriteRows(t, rows), fixtureFolder)
	require.Equal(t, exitOK, o.status, o.err)
	var got struct {
		Inputs, Labelled int
		Difference       struct{ Errors struct{ Value int } }
		Changes          struct {
			Counts struct{ Label map[string]int }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(o.out), &got))
	assert.Equal(t, 2*len(rows), got.Inputs)
	assert.Len(t, rows, got.Labelled)
	n := got.Changes.Counts.Label
	assert.Equal(t, n["broken"]-n["mended"], got.Difference.Errors.Value)
	assert.Equal(t, n["broken"]+n["mended"]+n["still wrong"], n["unjudged"])
}

func TestSenselessComparisonsAreRefused(t *testing.T) {
	assertRefused(t, runWith("", "eval", "--against", "builtin", "-"), "the model under test")
	assertRefused(t, runWith("", "eval", "--against", "a", "--folds", "2", "-"), "finished models")
}
