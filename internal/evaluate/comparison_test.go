package evaluate

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pageclass/pageclass/pageclass"
)

// missing returns a report on 200 shops of as many sites, of which the first few are missed.
func missing(few int) *Report {
	r := &Report{Classes: []pageclass.Label{pageclass.Shop}}
	for i := range 200 {
		c := Case{Site: strconv.Itoa(i), Truth: pageclass.Shop, Label: pageclass.Shop}
		if i < few {
			c.Label = pageclass.Other
		}
		r.Cases = append(r.Cases, c)
	}
	return r
}

func TestIntervalsArePaired(t *testing.T) {
	same := Comparison{Model: missing(80), Against: missing(80)}
	assert.Equal(t, Difference{}, same.ErrorDifference(), "shared errors add no doubt")

	better := Comparison{Model: missing(70), Against: missing(80)}
	errors := better.ErrorDifference()
	assert.InDelta(t, -10, errors.Value, 0)
	assert.InDelta(t, -16, errors.Low, 2)
	assert.InDelta(t, -4, errors.High, 2)
	assert.Positive(t, better.F1Difference(pageclass.Shop).Low)
}
