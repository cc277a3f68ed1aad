package fit

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStatistics(t *testing.T) {
	c := census{positives: 10, negatives: 10}
	assert.InDelta(t, 1, c.score(presence{positives: 10}, InformationGain), 1e-12)
	assert.InDelta(t, 0, c.score(presence{positives: 4, negatives: 4}, InformationGain), 1e-12)
	assert.InDelta(t, 7.2, c.score(presence{positives: 8, negatives: 2}, ChiSquare), 1e-12)
}
