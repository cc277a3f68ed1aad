package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/features"
	"github.com/pageclass/pageclass/internal/testpages"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func writeFile(t *testing.T, name, content string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func featuresOf(t *testing.T, p testpages.Page) features.Set {
	t.Helper()
	set, err := features.Read(bytes.NewReader(p.HTML), features.Page{})
	require.NoError(t, err)
	return set
}

func TestFeatureRows(t *testing.T) {
	var want strings.Builder
	sorted := json.NewEncoder(&want)
	sorted.SetEscapeHTML(false)
	pages := testpages.Fixtures(t)
	for _, p := range pages {
		require.NoError(t, sorted.Encode(struct {
			ID       string       `json:"id"`
			Features features.Set `json:"features"`
		}{p.ID, featuresOf(t, p)}))
	}
	assert.Equal(t, outcome{exitOK, want.String(), "24 read: 0 failed, 0 skipped\n"}, runWith("", "features", testpages.WriteRows(t, pages)))
}

func TestFeatureErrorRows(t *testing.T) {
	o := runWith(`{"id":1,"html":""}`+"\n"+`{"id":2,"url":"a.example","html":"Plain text of some length, with no tag"}`, "features", "-")
	assert.Equal(t, exitFailure, o.status)
	assert.Regexp(t, `^\{"id":"1","features":\{.*\}\}\n\{"id":"2","url":"a.example","error":"not HTML.*"\}\n$`, o.out)
	assert.Contains(t, runWith("", "features", "--max-page-size=1KiB", fixtureFolder).out, "limit of 1 KiB")
}

func TestLibsvmSharesIndexesBetweenRuns(t *testing.T) {
	path, pages, before := filepath.Join(t.TempDir(), "names.txt"), testpages.Fixtures(t), ""
	pages[0].Label = ""
	for _, part := range [][]testpages.Page{pages[:9], pages[9:]} {
		o := runWith("", "features", "--libsvm", path, testpages.WriteRows(t, part))
		require.Equal(t, exitOK, o.status, o.err)
		file := readFile(t, path)
		assert.True(t, strings.HasPrefix(file, before))
		before = file

		names, lines := strings.Split(file, "\n"), strings.Split(o.out, "\n")
		require.Len(t, lines, len(part)+1)
		for i, p := range part {
			fields, set, last := strings.Fields(lines[i]), features.Set{}, 0
			assert.Equal(t, map[string]string{"shop": "1", "review": "2", "other": "0", "": "0"}[p.Label], fields[0])
			for _, field := range fields[1:] {
				var index, count int
				_, err := fmt.Sscanf(field, "%d:%d", &index, &count)
				require.NoError(t, err)
				require.Greater(t, index, last)
				set[names[index-1]], last = count, index
			}
			assert.Equal(t, featuresOf(t, p), set, p.ID)
		}
	}
}

func TestLibsvmNamesFailedInputs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "names.txt")
	o := runWith(`{"id":"a1","label":"shops","html":""}`+"\n"+`{"id":"a2","label":"shop","html":"<title>Kettle</title>"}`,
		"features", "--libsvm", path, "-", "missing.html")
	assert.Equal(t, exitFailure, o.status)
	assert.Regexp(t, `^1( \d+:\d+)+\n$`, o.out)
	assert.Regexp(t, `^pageclass: a1: label "shops".*\npageclass: missing.html: .*\n3 read: 2 failed, 0 skipped\n$`, o.err)
	assert.Contains(t, readFile(t, path), "title:kettl\n")
}

func TestLibsvmLeavesOtherFilesWhole(t *testing.T) {
	for content, cause := range map[string]string{
		`{"id":"a1","path":"a.html"}`: "line 1 is not the name of a feature",
		"text:a\n\ntext:b\n":          "line 2 is not the name of a feature",
		"text:a\ntext:a\n":            "line 2 repeats line 1",
	} {
		path := writeFile(t, "names.txt", content)
		o := runWith("", "features", "--libsvm", path, fixtureFolder)
		assert.Equal(t, outcome{exitFailure, "", "pageclass: " + path + ": " + cause + "\n"}, o)
		assert.Equal(t, content, readFile(t, path))
	}

	path := writeFile(t, "names.txt", "text:a\n")
	for _, input := range []string{path, filepath.Dir(path)} {
		assert.Equal(t, exitUsage, runWith("", "features", "--libsvm", path, input).status)
	}
	for _, unwritable := range []string{filepath.Dir(path), filepath.Join(filepath.Dir(path), "missing", "names.txt")} {
		o := runWith("", "features", "--libsvm", unwritable, fixtureFolder)
		assert.Equal(t, exitFailure, o.status)
		assert.Empty(t, o.out)
	}
	full := writerFunc(func([]byte) (int, error) { return 0, syscall.ENOSPC })
	assert.Equal(t, exitFailure, run([]string{"features", "--libsvm", path, fixtureFolder}, nil, full, &strings.Builder{}))
	assert.Equal(t, "text:a\n", readFile(t, path))
}

func TestLiblinearLearnsFromLibsvm(t *testing.T) {
	if _, err := exec.LookPath("liblinear-train"); err != nil {
		t.Skip("needs liblinear-train")
	}
	dir := t.TempDir()
	o := runWith("", "features", "--libsvm", filepath.Join(dir, "names.txt"), testpages.WriteRows(t, testpages.Fixtures(t)))
	data, trained := writeFile(t, "pages.svm", o.out), filepath.Join(dir, "trained")
	said, err := exec.CommandContext(t.Context(), "liblinear-train", data, trained).CombinedOutput()
	require.NoError(t, err, string(said))
	said, err = exec.CommandContext(t.Context(), "liblinear-predict", data, trained, filepath.Join(dir, "labels")).CombinedOutput()
	require.NoError(t, err, string(said))
	assert.Contains(t, string(said), "(24/24)")
}
