package main

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
)

func TestEmbeddedTablesAreThoseOfTheModels(t *testing.T) {
	for _, pkg := range []string{"pageclass", "snippet"} {
		want, err := compile(testpages.Path(pkg, "default.model"))
		require.NoError(t, err)
		got, err := os.ReadFile(testpages.Path(pkg, "default.tables"))
		require.NoError(t, err)
		require.True(t, bytes.Equal(want, got), "run go generate ./%s", pkg)
	}
}
