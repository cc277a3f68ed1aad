package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
)

func TestTrainAndEvalWithFacts(t *testing.T) {
	dir, rows := t.TempDir(), testpages.WriteRows(t, testpages.TrainingSetWithKinds(t))
	facts, own := filepath.Join(dir, "facts.jsonl"), filepath.Join(dir, "own.model")
	require.NoError(t, os.WriteFile(facts, []byte(`{"id":"shop-en-product-a","price":["79"],"brand":["Red\u001b[31m"]}
{"id":"shop-en-product-b","price":"79"}
{"id":"elsewhere","price":[]}`), 0o600))

	for _, command := range [][]string{{"train", "-o", own}, {"eval", "--mistakes", "--folds", "3"}, {"eval", "--mistakes", "--model", own}} {
		o := runWith("", append(command, "--facts", facts, rows)...)
		assert.Equal(t, exitFailure, o.status, command)
		assert.Contains(t, o.err, `line 2 of the facts: field "price" is not a list of strings, or null`)
		assert.Equal(t, 1, strings.Count(o.err, `note: 1 of the 2 rows of facts have an id that no input has, such as "elsewhere"`), o.err)
		if command[0] == "eval" {
			assert.Regexp(t, `Wrong facts\n(.*\n)*shop-en-product-a .* brand .*Red`, o.out)
			assert.NotContains(t, o.out, "\x1b")
		}
	}
}

func TestFactsThatWouldBeIgnoredOrLostAreRefused(t *testing.T) {
	facts := filepath.Join(t.TempDir(), "facts.jsonl")
	require.NoError(t, os.WriteFile(facts, nil, 0o600))
	for _, c := range []struct {
		cause string
		args  []string
	}{
		{"--facts has no effect on snippets", []string{"train", "--snippets", "-o", "own.model"}},
		{"--facts has no effect on snippets", []string{"eval", "--snippets"}},
		{"--facts has no effect with --paper-tables", []string{"eval", "--paper-tables", "-"}},
		{"must not be an input", []string{"train", "-o", facts}},
		{"must not be an input", []string{"eval", "--html", facts}},
	} {
		o := runWith("", append(c.args, "-", "--facts", facts)...)
		assert.Equal(t, exitUsage, o.status, c.args)
		assert.Contains(t, o.err, c.cause)
	}
}
