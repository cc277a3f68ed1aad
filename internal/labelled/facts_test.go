package labelled

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/facts"
	"github.com/pageclass/pageclass/pageclass"
)

const goodFacts = `{"id":"a","name":["Tarnwick Pour"],"gtin":[],"sku":null,"rating":["8/10"],"remark":1}`

func TestTheLabelSaysWhichFactsARowHas(t *testing.T) {
	f, err := ReadFacts(strings.NewReader("\uFEFF" + goodFacts + "\r\n\r\n" + `{"id":7,"price":["1.50"]}`))
	require.NoError(t, err)
	assert.Empty(t, f.failures)
	assert.Equal(t, facts.Truth{facts.Name: {"Tarnwick Pour"}, facts.GTIN: {}}, f.truthOf("a", pageclass.Shop))
	assert.Equal(t, facts.Truth{facts.Subject: {"Tarnwick Pour"}, facts.Rating: {"8/10"}}, f.truthOf("a", pageclass.Review))
	assert.Equal(t, facts.Truth{facts.Price: {"1.50"}}, f.truthOf("7", pageclass.Other))
	assert.Nil(t, f.truthOf("b", pageclass.Shop))
}

func TestABadRowOfFactsLosesNothingElse(t *testing.T) {
	for row, cause := range map[string]string{
		`{"id":"b","name":["cut`:                "it is not one JSON object",
		`null`:                                  `it needs its page's "id"`,
		`{"id":["b"],"name":[]}`:                `it needs its page's "id"`,
		`{"id":"a","name":[]}`:                  `the id "a" has a row already`,
		`{"id":"b","label":"shop"}`:             "it has no field of facts",
		`{"id":"b","name":"Kettle"}`:            `field "name" is not a list of strings, or null`,
		`{"id":"b","name":[null]}`:              `field "name" has ""`,
		`{"id":"b","price":["$5"]}`:             `field "price" has "$5"`,
		`{"id":"b","rating":["good"]}`:          `field "rating" has "good"`,
		`{"id":"b","availability":["InStock"]}`: `field "availability" has "InStock"`,
	} {
		f, err := ReadFacts(strings.NewReader(goodFacts + "\n" + row + "\n" + `{"id":"c","name":[]}`))
		require.NoError(t, err)
		assert.Len(t, f.rows, 2, row)
		if assert.Len(t, f.failures, 1, row) {
			assert.ErrorContains(t, f.failures[0], "line 2 of the facts: "+cause)
		}
	}
	_, err := ReadFacts(strings.NewReader("<html>"))
	assert.EqualError(t, err, "there is no row of facts\nline 1 of the facts: it is not one JSON object")
}

func FuzzReadFacts(f *testing.F) {
	f.Add(goodFacts + "\n" + `{"id":7,"price":["1.50"],"availability":["in_stock"]}`)
	f.Fuzz(func(t *testing.T, file string) {
		if read, err := ReadFacts(strings.NewReader(file)); err == nil {
			assert.LessOrEqual(t, len(read.rows)+len(read.failures), strings.Count(file, "\n")+1)
		}
	})
}
