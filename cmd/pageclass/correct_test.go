package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
)

func TestCorrectingAnExportedModel(t *testing.T) {
	parent, own := filepath.Join(t.TempDir(), "parent.model"), filepath.Join(t.TempDir(), "own.model")
	require.Equal(t, exitOK, runWith("", "export", "-o", parent).status)
	assert.Equal(t, readFile(t, testpages.Path("pageclass", "default.model")), readFile(t, parent))

	page := testpages.Fixture(t, "shop-en-product")
	page.Label = "other"
	rows := testpages.WriteRows(t, []testpages.Page{page})
	o := runWith(`{"id":"bare","label":"shop","html":"<div></div>"}`, "train", "--from", parent, "-o", own, rows, "-")
	assert.Equal(t, exitFailure, o.status)
	assert.Contains(t, o.err, "pageclass: bare: left out as unknown: too little text\n")
	assert.Regexp(t, `mended: shop-en-product: other/\S+, was shop/product\n`, o.err)
	assert.Contains(t, runWith("", "classify", "-m", own, rows).out, `"label":"other"`)

	assertRefused(t, runWith("", "train", "--from", parent, "-o", parent, rows), "must not be an input")
}

func TestExportOfSnippets(t *testing.T) {
	path := filepath.Join(t.TempDir(), "snippets.model")
	require.Equal(t, exitOK, runWith("", "export", "--snippets", "-o", path).status)
	m, err := model.Load(path)
	require.NoError(t, err)
	assert.Equal(t, model.Snippets, m.Spec().Kind)
	assert.Contains(t, runWith("", "train", "--from", path, "-o", path+"2", fixtureFolder).err, `classifies "snippets", not "pages"`)
}

func TestTrainingFlagsDoNotGoWithFrom(t *testing.T) {
	for _, flag := range []string{"--snippets", "--facts=f", "--lists=f", "--costs=1", "--seed=1", "--preset=paper", "--shop-terms=9"} {
		assertRefused(t, runWith("", "train", "--from=builtin", "-o", "m", flag, "a"), "has no effect with --from")
	}
}
