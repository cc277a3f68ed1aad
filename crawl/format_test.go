package crawl_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
)

func writeFiles(t *testing.T, files map[string]string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
	return dir
}

func zipOf(t *testing.T, name string) string {
	t.Helper()
	var out strings.Builder
	w := zip.NewWriter(&out)
	_, err := w.Create(name)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return out.String()
}

func TestForeignFormatsAreRefusedByName(t *testing.T) {
	var tarred strings.Builder
	require.NoError(t, tar.NewWriter(&tarred).WriteHeader(&tar.Header{Name: "a.html"}))
	for content, format := range map[string]string{
		"[\n {\"html\":\"<p>a\"}]": "JSON array", "id,html\r\n1,<p>a": "CSV", "1\t<!DOCTYPE html>": "TSV",
		"filedesc://a.arc": "ARC", tarred.String(): "tar", zipOf(t, "a.warc"): "zip", "BZh91AY&SY": "bzip2",
		"\xFD7zXZ\x00": "xz", "PAR1\x15": "Parquet", "7z\xBC\xAF\x27\x1C": "7z",
	} {
		for _, stored := range [][]byte{[]byte(content), testpages.Gzip([]byte(content))} {
			rows := rowsOf(t, "-", stored)
			require.Len(t, rows, 1)
			assert.Contains(t, rows[0].Error, format)
		}
	}
	assert.Contains(t, rowsOf(t, "a.csv.gz", testpages.Gzip([]byte("a")))[0].Error, "CSV")
	assert.Contains(t, rowsOf(t, "a.html", []byte(tarred.String()))[0].Error, "tar")
	assert.Empty(t, rowsOf(t, "-", []byte("Hello, world\n<p>a"))[0].Error)
}

func TestWhatAFolderHolds(t *testing.T) {
	page := testpages.Fixture(t, "shop-en-product")
	html, row, skipped := string(page.HTML), inlineRow(t, page), "not a page file"
	for _, c := range []struct{ name, content, want string }{
		{"item.php?img=a.jpg", html, "shop"},
		{"about-node.js", html, "shop"},
		{"part-00000.json", row, "shop"},
		{"app.js?v=1", "let a = 1", skipped},
		{"_SUCCESS", "", skipped},
		{"site.webmanifest", `{"name":"a"}`, skipped},
		{"page-data.json", `{"path":"/about/"}`, skipped},
		{"embed?url=a", `{"provider_name":"a","html":"<p>a"}`, skipped},
		{"menu.json", `[{"name":"a"}]`, skipped},
		{"prices.csv", "name,price\na,1\n", skipped},
		{"driver.zip", zipOf(t, "setup.exe"), skipped},
		{"pages.json", "[" + row + "]", "error"},
		{"pages.csv", "id,html\n1,a\n", "error"},
		{"site.zip", zipOf(t, "index.html"), "error"},
		{"rows.jsonl.xz", "\xFD7zXZ\x00", "error"},
	} {
		pages := crawl.Reader{}.Files(writeFiles(t, map[string]string{c.name: c.content}))
		assert.Equal(t, []string{c.want}, outcomes(slices.Collect(crawl.Classify(classifier(t), pages))), c.name)
	}
}

func TestLinkedFolderSaysWhyItIsSkipped(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Symlink(".", filepath.Join(dir, "loop")))
	pages := slices.Collect(crawl.Reader{}.Files(dir))
	require.Len(t, pages, 1)
	assert.Equal(t, "link to a folder, not followed", pages[0].Skipped)
}

// With any waiting for more input, this test would never end.
func TestFirstRowIsAnsweredOnAnOpenPipe(t *testing.T) {
	row := []byte(inlineRow(t, testpages.Fixture(t, "shop-en-product")) + "\r")
	encoder, err := zstd.NewWriter(nil)
	require.NoError(t, err)
	for name, stored := range map[string][]byte{"plain": row, "gzip": testpages.Gzip(row), "zstd": encoder.EncodeAll(row, nil)} {
		silent, feed := io.Pipe()
		for got := range crawl.Classify(classifier(t), crawl.Reader{}.Stream("-", io.MultiReader(bytes.NewReader(stored), silent))) {
			assert.Equal(t, "shop", got.Label.String(), name)
			break
		}
		require.NoError(t, feed.Close())
	}
}
