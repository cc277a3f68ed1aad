package testpages

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// CorpusFile returns the path of a file of the corpus, which lies in $PAGECLASS_CORPUS
// or ../shared/corpus. It skips the test without the corpus, and under -short.
func CorpusFile(tb testing.TB, name string) string {
	tb.Helper()
	named := os.Getenv("PAGECLASS_CORPUS")
	path := filepath.Join(cmp.Or(named, Path("..", "shared", "corpus")), name)
	_, err := os.Stat(path)
	if testing.Short() || err != nil && named == "" {
		tb.Skip("needs the corpus")
	}
	require.NoError(tb, err)
	return path
}

// TrainingManifests returns the paths of the manifests that the embedded page model is trained on, in their order.
func TrainingManifests(tb testing.TB) (paths []string) {
	tb.Helper()
	for _, name := range []string{"train.jsonl", "dev.jsonl", "wide-train.jsonl", "wide-dev.jsonl"} {
		paths = append(paths, CorpusFile(tb, name))
	}
	return paths
}

// Corpus returns the pages of the named manifests of the corpus.
func Corpus(tb testing.TB, manifests ...string) (pages []Page) {
	tb.Helper()
	for _, manifest := range manifests {
		listed, err := ReadManifest(CorpusFile(tb, manifest))
		require.NoError(tb, err)
		pages = append(pages, listed...)
	}
	return pages
}

// ReadManifest returns the rows of a JSON Lines file of the corpus, each with the HTML that it names.
func ReadManifest(path string) (pages []Page, err error) {
	rows, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(rows)); decoder.More(); {
		var p Page
		if err = decoder.Decode(&p); err == nil && p.Path != "" {
			p.Path = filepath.Join(filepath.Dir(path), p.Path)
			p.HTML, err = readGzip(p.Path)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, row %d: %w", path, len(pages)+1, err)
		}
		pages = append(pages, p)
	}
	return pages, nil
}

func readGzip(path string) ([]byte, error) {
	packed, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
