package features

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/parallel"
	"github.com/pageclass/pageclass/internal/testpages"
)

// emptyPool returns the workspaces that were waiting to be used again.
func emptyPool() (kept []*workspace) {
	for {
		w, ok := workspaces.Get().(*workspace)
		if !ok {
			return kept
		}
		kept = append(kept, w)
	}
}

func TestEarlierPagesChangeNothing(t *testing.T) {
	read := func(p testpages.Page) (Set, error) {
		return Read(bytes.NewReader(p.HTML), Page{URL: "a.example/" + p.ID})
	}
	pages := testpages.TrainingSet(t)
	together, err := parallel.Collect(pages, read)
	require.NoError(t, err)
	for i, p := range pages {
		emptyPool()
		alone, err := read(p)
		require.NoError(t, err)
		assert.Equal(t, alone, together[i], p.ID)
	}
}

func TestLargeDictionaryIsDropped(t *testing.T) {
	page := []byte("<p>")
	for i := range maxKept {
		page = fmt.Appendf(page, "%c%c%c%ck ", 'a'+i%26, 'a'+i/26%26, 'a'+i/26/26%26, 'a'+i/26/26/26)
	}
	set, err := Read(bytes.NewReader(page), Page{Lang: "en"})
	require.NoError(t, err)
	assert.Greater(t, len(set), maxKept)
	for _, w := range emptyPool() {
		assert.LessOrEqual(t, w.size(), maxKept)
	}
}
