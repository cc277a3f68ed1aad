package model_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

// The files in testdata/models stand for users' own, and are never made again.

func released(t *testing.T, name string) *model.Model {
	t.Helper()
	m, err := model.Load(testpages.Path("testdata", "models", name))
	require.NoError(t, err)
	return m
}

func TestFormat1Pages(t *testing.T) {
	c, err := pageclass.New(pageclass.Options{Model: released(t, "format-1-pages.model")})
	require.NoError(t, err)
	for _, p := range testpages.Fixtures(t) {
		result, err := c.Classify(bytes.NewReader(p.HTML), pageclass.Page{})
		require.NoError(t, err)
		assert.Equal(t, p.Label, result.Label.String(), p.ID)
	}
}

func TestFormat1Snippets(t *testing.T) {
	c, err := snippet.New(snippet.Options{Model: released(t, "format-1-snippets.model")})
	require.NoError(t, err)
	for title, want := range map[string]pageclass.Label{
		"Toaster reviews": pageclass.Review, "Обзор тостера": pageclass.Review,
		"Toaster prices": pageclass.Other, "Купить тостер": pageclass.Other,
	} {
		result, err := c.Classify(snippet.Snippet{Title: title})
		require.NoError(t, err)
		assert.Equal(t, want, result.Label, title)
	}
}
