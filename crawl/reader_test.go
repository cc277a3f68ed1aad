package crawl_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/pageclass"
)

func ExampleClassify() {
	c, err := pageclass.New(pageclass.Options{})
	if err != nil {
		log.Fatal(err)
	}
	// A folder, JSON Lines or a .warc.gz would do as well.
	pages := crawl.Reader{}.Files("../testdata/pages/shop-ru-catalog.html", "missing.html")
	for row := range crawl.Classify(c, pages) {
		switch {
		case row.Error != "":
			fmt.Println(row.ID, "failed")
		case row.Skipped == "":
			fmt.Println(row.ID, row.Label)
		}
	}
	// Output:
	// ../testdata/pages/shop-ru-catalog.html shop
	// missing.html failed
}

func inlineRow(t *testing.T, p testpages.Page) string {
	t.Helper()
	row, err := json.Marshal(map[string]string{"id": p.ID, "html": string(p.HTML), "content_type": "text/html; charset=koi8-r"})
	require.NoError(t, err)
	return string(row)
}

func TestFolder(t *testing.T) {
	dir, page := t.TempDir(), testpages.Fixture(t, "shop-ru-product")
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "sub", ".git"), 0o700))
	for name, content := range map[string][]byte{
		"a.HTML": page.HTML, "b.html.gz": testpages.Gzip(page.HTML), "c.html.gz": testpages.Gzip(page.HTML)[:900],
		"d.php?id=1": page.HTML, "e.css": nil, "sub/.git/f.html": nil, "sub/g.jsonl": []byte(`{"path":"../b.html.gz"}`),
		"sub/h": testpages.Gzip(page.Response("", page.HTML)),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	rows := slices.Collect(crawl.Classify(classifier(t), crawl.Reader{Root: dir}.Files(dir)))
	assert.Equal(t, []string{"shop", "shop", "error", "shop", "not a page file", "hidden", "shop", "shop"}, outcomes(rows))
	assert.Equal(t, filepath.Join(dir, "a.HTML"), rows[0].ID)
}

func TestJSONLinesAsPeopleSaveThem(t *testing.T) {
	a, b := testpages.Fixture(t, "shop-ru-product"), testpages.Fixture(t, "review-en-single")
	a.ID, b.HTML = "12345678901234567890", append(bytes.Repeat([]byte("<!-- -->"), 300_000), b.HTML...)
	want, clean := []crawl.Row{wantRow(t, a), wantRow(t, b)}, inlineRow(t, a)+"\n"+inlineRow(t, b)+"\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for name, file := range map[string]string{
		"clean": clean, "byte order mark": "\uFEFF" + clean, "UTF-16": utf16, "gzip": string(testpages.Gzip([]byte(clean))),
		"CRLF and blank lines": "\r\n" + strings.ReplaceAll(clean, "\n", "\r\n \r\n"), "no last line end": strings.TrimSpace(clean),
		"CR":           strings.ReplaceAll(clean, "\n", "\r"),
		"numeric id":   strings.Replace(clean, `"`+a.ID+`"`, a.ID, 1),
		"other fields": strings.ReplaceAll(clean, `{"content_type"`, `{"lang":["de"],"label":1,"url":null,"more":{"html":1},"content_type"`),
	} {
		assert.Equal(t, want, rowsOf(t, "-", []byte(file)), name)
	}
}

func TestBadLinesLoseNothingElse(t *testing.T) {
	good := inlineRow(t, testpages.Fixture(t, "shop-en-product"))
	for bad, cause := range map[string]string{
		`{"id":"a","html":`:              "rows.jsonl:2: not valid JSON",
		`[1]`:                            "rows.jsonl:2: the line is not a JSON object",
		`{"html":5}`:                     `rows.jsonl:2: field "html" has the wrong type`,
		`{"url":5}`:                      `rows.jsonl:2: field "url" has the wrong type`,
		`{"html":""},`:                   "more after the object",
		`{"html":"a","path":"b"}`:        "both",
		`{"id":"a"}`:                     "neither",
		`{"path":"missing.html"}`:        "missing.html",
		`{"html":"` + good + good + `"}`: "rows.jsonl:2: line is larger than the limit of 8 KiB",
	} {
		pages := crawl.Reader{MaxLineSize: 8 << 10}.Stream("rows.jsonl", strings.NewReader(good+"\n"+bad+"\n"+good))
		rows := slices.Collect(crawl.Classify(classifier(t), pages))
		require.Equal(t, []string{"shop", "error", "shop"}, outcomes(rows))
		assert.Contains(t, rows[1].Error, cause)
	}
}

func TestGzipBombMeetsTheLimit(t *testing.T) {
	bomb := bytes.Repeat(testpages.Gzip(bytes.Repeat([]byte(" "), 1<<20)), 1<<10)
	page := testpages.Page{ID: "a"}
	for name, file := range map[string][]byte{"a.html.gz": bomb, "a.warc": page.Response("Content-Encoding: gzip\r\n", bomb)} {
		rows := rowsOf(t, name, file)
		require.Len(t, rows, 1)
		assert.Equal(t, "page is larger than the limit of 64 MiB", rows[0].Error)
	}
}

// With any waiting for more input, this test would never end.
func TestEachLineIsAnsweredAsItArrives(t *testing.T) {
	in, feed := io.Pipe()
	pages := testpages.Fixtures(t)
	send := func(p testpages.Page) {
		row := inlineRow(t, p)
		go fmt.Fprintln(feed, row)
	}
	send(pages[0])
	answered := 0
	for row := range crawl.Classify(classifier(t), crawl.Reader{}.Stream("-", in)) {
		assert.Equal(t, pages[answered].ID, row.ID)
		if answered++; answered < len(pages) {
			send(pages[answered])
		} else {
			require.NoError(t, feed.Close())
		}
	}
	assert.Equal(t, len(pages), answered)
}
