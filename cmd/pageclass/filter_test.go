package main

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
)

func TestOnlyTakesKinds(t *testing.T) {
	rows := runWith("", "classify", "--only", "catalog,single", fixtureFolder).rows(t)
	require.NotEmpty(t, rows)
	for _, row := range rows {
		assert.Contains(t, []string{"catalog", "single"}, string(row.Kind))
	}
	assert.Equal(t, exitUsage, runWith("", "classify", "--only", "catalogue", fixtureFolder).status)
}

func TestUnsureRowsAreTheNearestAndStandAlone(t *testing.T) {
	all := runWith("", "classify", fixtureFolder).rows(t)
	distance := func(r crawl.ExplainedRow) float64 {
		if r.Shop.Match {
			return r.Shop.Margin
		}
		return min(-r.Shop.Margin, math.Abs(r.Review.Margin))
	}
	slices.SortFunc(all, func(a, b crawl.ExplainedRow) int { return cmp.Compare(distance(a), distance(b)) })

	picks := runWith("", "classify", "--unsure", "5", fixtureFolder)
	assert.NotContains(t, picks.out, `"label"`)
	assert.Equal(t, all[:5], runWith(picks.out, "classify", "-").rows(t))
	assert.Equal(t, 2, strings.Count(runWith("", "classify", "--unsure", "5", "--base-url", "https://a.example/", fixtureFolder).out, "\n"))
}

func TestBodyIsReadAsAFile(t *testing.T) {
	for _, p := range testpages.Fixtures(t) {
		row := fmt.Sprintf(`{"id":%q,"body":%q}`, p.Path, base64.StdEncoding.EncodeToString(p.HTML))
		assert.Equal(t, runWith("", "classify", p.Path).out, runWith(row, "classify", "-").out)
	}
	for _, row := range []string{`{"body":"not base64!"}`, `{"body":"PHA+","html":"<p>"}`} {
		assert.Equal(t, exitFailure, runWith(row, "classify", "-").status, row)
	}
}

func TestKeepCopiesFields(t *testing.T) {
	o := runWith(`{"id":"a","html":"","shard":12345678901234567890,"tags":{"x":[1]},"other":1}`, "classify", "--keep", "shard,tags", "-")
	assert.Contains(t, o.out, `,"shard":12345678901234567890,"tags":{"x":[1]}}`)
	assert.NotContains(t, o.out, `"other"`)
	assert.Equal(t, exitUsage, runWith("", "classify", "--keep", "label", "-").status)
}

func TestBaseURLAddressesAMirror(t *testing.T) {
	mirror := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(mirror, "tea pots"), 0o750))
	require.NoError(t, os.WriteFile(filepath.Join(mirror, "tea pots", "index.html"), []byte("<p>pots"), 0o600))
	rows := runWith("", "classify", "--base-url", "https://a.example/shop", mirror).rows(t)
	require.Len(t, rows, 1)
	assert.Equal(t, "https://a.example/shop/tea%20pots/", rows[0].URL)
}

func TestWrittenRowsClassifyElsewhere(t *testing.T) {
	manifest, written := testpages.WriteRows(t, testpages.Fixtures(t)), filepath.Join(t.TempDir(), "shops.jsonl")
	chosen := runWith("", "classify", "--only", "shop", "--write", written, manifest)
	require.Equal(t, exitOK, chosen.status, chosen.err)
	require.NotEmpty(t, chosen.out)
	assert.Equal(t, chosen.out, runWith("", "classify", written).out)
	assert.Equal(t, exitUsage, runWith("", "classify", "--write", manifest, manifest).status)
}
