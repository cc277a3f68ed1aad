package report

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

func TestReport(t *testing.T) {
	shop, review, other := pageclass.Shop, pageclass.Review, pageclass.Other
	r := &evaluate.Report{Classes: []pageclass.Label{shop, review}, Cases: []evaluate.Case{
		{Site: "a", Truth: shop, Label: shop, Shop: model.Score{Match: true, Probability: 0.9}},
		{Site: "b", Truth: shop, Label: other, Shop: model.Score{Probability: 0.4}},
		{Site: "c", Truth: other, Label: shop, Shop: model.Score{Match: true, Probability: 0.9}, ID: "<script>"},
		{Site: "d", Truth: other, Label: other, Shop: model.Score{Probability: 0.1}},
		{Site: "e", Truth: review, Label: pageclass.Unknown},
	}}
	assert.Equal(t, evaluate.Tally{Hits: 1, Misses: 1, FalseAlarms: 1, Rejections: 2}, r.Tally(shop))
	assert.InDelta(t, 0.5, r.Tally(shop).F1(), 0)
	assert.InDelta(t, 0.5, r.FalseAlarmRate(), 0)
	assert.InDelta(t, (2*0.4+0.6+0.1)/4, r.CalibrationError(shop), 1e-12)
	assert.Len(t, Measure(r).MistakeTables()[0].Rows, 1+3)

	var page bytes.Buffer
	require.NoError(t, Measure(r).WriteHTML(&page))
	assert.Equal(t, 4, strings.Count(page.String(), "<svg"))
	assert.Contains(t, page.String(), "&lt;script&gt;")
	assert.NotContains(t, page.String(), "NaN")
}
