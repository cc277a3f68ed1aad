package fit

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pageclass/pageclass/internal/terms"
)

func TestWordSetGivesBackItsWords(t *testing.T) {
	ids := []terms.WordID{70000, 0, 1<<32 - 1, 128, 127}
	assert.Equal(t, slices.Sorted(slices.Values(ids)), slices.Collect(packWords(ids).all))
	assert.Empty(t, slices.Collect(packWords(nil).all))
}

func TestEachKeyKeepsOneSlot(t *testing.T) {
	var d dataset
	keys := []key{{zone: 0, id: 9}, {zone: 1, id: 9}, {zone: 1, id: 0}, {zone: 2, id: 9}, {zone: 0, id: 400}}
	for range 2 {
		for want, k := range keys {
			assert.EqualValues(t, want, d.slot(k))
		}
	}
	assert.Equal(t, keys, d.keys)
}

func TestFewerFoldsRunAtOnceOnMorePages(t *testing.T) {
	page := []*example{{views: []view{{slots: make([]int32, 1300)}}}}
	assert.Greater(t, foldsAtOnce(slices.Repeat(page, 2800)), tuningFolds)
	assert.Equal(t, 1, foldsAtOnce(slices.Repeat(page, 28000)))
}
