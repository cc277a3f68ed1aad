package crawl_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/snippet"
)

func TestRowsNameOnlyFilesInTheirFolder(t *testing.T) {
	dir := writeFiles(t, map[string]string{"in/a.html": "<p>a", "in/sub/b.html": "<p>b", "private.html": "<p>c"})
	in, private := filepath.Join(dir, "in"), filepath.Join(dir, "private.html")
	require.NoError(t, os.Symlink(private, filepath.Join(in, "out")))
	require.NoError(t, os.Symlink(filepath.Join(in, "a.html"), filepath.Join(in, "within")))
	rows := filepath.Join(in, "rows.jsonl")
	for _, c := range []struct{ root, file, path, failure string }{
		{"", rows, "sub/b.html", ""},
		{"", rows, filepath.Join(in, "a.html"), ""},
		{"", rows, "within", ""},
		{"", rows, "../private.html", "--root"},
		{"", rows, "../missing.html", "--root"},
		{"", rows, private, "--root"},
		{"", rows, "out", "--root"},
		{"", rows, "sub", "not a regular file"},
		{"", "-", "page.go", "--root"},
		{dir, rows, "../private.html", ""},
		{in, "-", "a.html", ""},
		{in, "-", private, "--root"},
	} {
		pages := crawl.Reader{Root: c.root}.Stream(c.file, strings.NewReader(fmt.Sprintf(`{"path":%q}`, c.path)))
		got := slices.Collect(crawl.Classify(classifier(t), pages))[0]
		assert.Equal(t, c.failure != "", got.Error != "", "%v: %s", c, got.Error)
		assert.Contains(t, got.Error, c.failure)
	}
}

func TestEveryLineEndCountsOnce(t *testing.T) {
	const row = `{"html":"a","ID":"b","Path":"c"}`
	in := iotest.OneByteReader(strings.NewReader(row + "\r" + row + "\r\n" + row + "\n\r" + row))
	var ids []string
	for p := range (crawl.Reader{MaxLineSize: len(row)}).Stream("-", in) {
		require.NoError(t, p.Err)
		ids = append(ids, p.ID)
	}
	assert.Equal(t, []string{"-:1", "-:2", "-:3", "-:5"}, ids)
}

func TestDamagedFirstLineIsNoPage(t *testing.T) {
	rows := rowsOf(t, "-", []byte("end of a row\"}\n"+`{"html":""}`))
	assert.Equal(t, []string{"error", "unknown"}, outcomes(rows))
}

func TestLongFieldsAreNotEchoed(t *testing.T) {
	long := strings.Repeat("a", 1<<20)
	row := rowsOf(t, "-", fmt.Appendf(nil, `{"id":%q,"url":%q,"html":"a"}`, long, long))[0]
	assert.Equal(t, crawl.Row{ID: long[:64<<10], Error: "URL is larger than the limit of 64 KiB"}, row)
}

func TestGarbledTextGetsAdviceThatFits(t *testing.T) {
	row := rowsOf(t, "-", []byte(`{"html":"<p>`+strings.Repeat("\xF6\xE5\xED\xE0 ", 50)+`"}`))[0]
	assert.Contains(t, row.Reason, "garbled already")
	assert.NotContains(t, row.Reason, "content type")
}

func TestContentTypeOverridesOnlyBytes(t *testing.T) {
	const koi8 = "text/html; charset=koi8-r"
	in := strings.NewReader(`{"path":"a","content_type":"text/html"}` + "\n" + `{"html":"a"}`)
	pages := slices.Collect(crawl.Reader{ContentType: koi8}.Stream("-", in))
	assert.Equal(t, koi8, pages[0].ContentType)
	assert.Equal(t, "text/html; charset=utf-8", pages[1].ContentType)
}

func TestSnippetsTakeTheNamesOfSearchAPIs(t *testing.T) {
	for _, row := range []string{
		`{"title":"a","link":"b","displayLink":"x","snippet":"c"}`,
		`{"name":"a","url":"b","description":"c"}`,
		`{"title":"a","url":"b","summary":"c","name":"x","link":{},"snippet":"x"}`,
	} {
		want := []crawl.Snippet{{ID: "-:1", Snippet: snippet.Snippet{Title: "a", URL: "b", Summary: "c"}, Notes: crawl.Notes{File: "-"}}}
		assert.Equal(t, want, slices.Collect(crawl.Reader{}.Snippets("-", strings.NewReader(row))))
	}
}
