// Package testpages gives tests and benchmarks the fixture pages and, where it is present, the corpus.
package testpages

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Page is a page with its expected result. As JSON it is a training row.
type Page struct {
	ID          string `json:"id"`
	URL         string `json:"url,omitempty"`
	ContentType string `json:"content_type,omitempty"`
	Path        string `json:"path"`
	Label       string `json:"label"`
	Kind        string `json:"kind,omitempty"`
	Lang        string `json:"lang"`
	Site        string `json:"site,omitempty"`
	HTML        []byte `json:"-"`

	// A row of a snippets manifest has these in place of Path and HTML.
	Title   string `json:"title,omitempty"`
	Summary string `json:"summary,omitempty"`
}

// Path returns the place of a file, given from the root of the repository.
func Path(parts ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", filepath.Join(parts...))
}

// Fixtures returns the pages of testdata/pages, each named <label>-<language>-<what>.html.
func Fixtures(tb testing.TB) []Page {
	tb.Helper()
	paths, err := filepath.Glob(Path("testdata", "pages", "*.html"))
	require.NoError(tb, err)
	require.NotEmpty(tb, paths)
	pages := make([]Page, len(paths))
	for i, path := range paths {
		pages[i] = Fixture(tb, strings.TrimSuffix(filepath.Base(path), ".html"))
	}
	return pages
}

// Fixture returns one fixture by its name, without the extension.
func Fixture(tb testing.TB, name string) Page {
	tb.Helper()
	path := Path("testdata", "pages", name+".html")
	html, err := os.ReadFile(path)
	require.NoError(tb, err)
	fields := strings.Split(name, "-")
	return Page{ID: name, Path: path, Label: fields[0], Lang: fields[1], HTML: html}
}

// WriteRows writes rows as JSON Lines in a temporary folder, beside copies of the files that they name,
// and returns the file's path.
func WriteRows(tb testing.TB, rows []Page) string {
	tb.Helper()
	var lines bytes.Buffer
	dir := tb.TempDir()
	for _, row := range rows {
		if content, err := os.ReadFile(row.Path); err == nil {
			row.Path = filepath.Base(row.Path)
			require.NoError(tb, os.WriteFile(filepath.Join(dir, row.Path), content, 0o600))
		}
		require.NoError(tb, json.NewEncoder(&lines).Encode(row))
	}
	path := filepath.Join(dir, "rows.jsonl")
	require.NoError(tb, os.WriteFile(path, lines.Bytes(), 0o600))
	return path
}

// TrainingSetWithKinds is [TrainingSet] with the first word of each fixture's <what> as its kind.
func TrainingSetWithKinds(tb testing.TB) []Page {
	tb.Helper()
	pages := TrainingSet(tb)
	for i, p := range pages {
		pages[i].Kind = strings.Split(p.ID, "-")[2]
	}
	return pages
}

// TrainingSet returns the fixtures three times over, each copy a site of its own.
// That is enough to exercise training, and says nothing of accuracy.
func TrainingSet(tb testing.TB) (pages []Page) {
	tb.Helper()
	for _, suffix := range []string{"-a", "-b", "-c"} {
		for _, p := range Fixtures(tb) {
			p.ID += suffix
			pages = append(pages, p)
		}
	}
	return pages
}
