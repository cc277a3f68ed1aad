package parallel

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMapAtMostKeepsItsLimitAndTheOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	inputs := []int{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8}
	for limit, allowed := range map[int]int{0: 1, 1: 1, 3: 3} {
		var running atomic.Int32
		outputs := slices.Collect(MapAtMost(limit, slices.Values(inputs), func(n int) int {
			defer running.Add(-1)
			assert.LessOrEqual(t, int(running.Add(1)), allowed)
			for range 100 {
				runtime.Gosched()
			}
			return n
		}))
		assert.Equal(t, inputs, outputs)
	}
}
