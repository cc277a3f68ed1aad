package folds

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/pageclass"
)

func TestFoldsKeepSitesWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	members := make([]Member, 500)
	for i := range members {
		members[i] = Member{Truth: pageclass.Label(1 + random.IntN(3)), Site: strconv.Itoa(random.IntN(60))}
	}
	tested := 0
	for _, f := range BySite(members, 5, 0) {
		require.Len(t, f.Train, len(members)-len(f.Test))
		tested += len(f.Test)
		for _, i := range f.Test {
			require.False(t, slices.ContainsFunc(f.Train, func(other int) bool { return members[other].Site == members[i].Site }))
		}
	}
	assert.Equal(t, len(members), tested)
}
