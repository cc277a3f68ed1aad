package crawl_test

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/pageclass"
)

func classifier(tb testing.TB) *pageclass.Classifier {
	tb.Helper()
	c, err := pageclass.New(pageclass.Options{})
	require.NoError(tb, err)
	return c
}

func rowsOf(tb testing.TB, name string, content []byte) []crawl.Row {
	tb.Helper()
	return withoutPlaces(slices.Collect(crawl.Classify(classifier(tb), crawl.Reader{}.Stream(name, bytes.NewReader(content)))))
}

func wantRow(tb testing.TB, p testpages.Page) crawl.Row {
	tb.Helper()
	result, err := pageclass.Classify(bytes.NewReader(p.HTML), pageclass.Page{URL: p.URL, ContentType: p.ContentType})
	require.NoError(tb, err)
	return crawl.Row{ID: p.ID, URL: p.URL, Result: result}
}

func through[W io.WriteCloser](tb testing.TB, data []byte, wrap func(io.Writer) W) []byte {
	tb.Helper()
	var out bytes.Buffer
	w := wrap(&out)
	for part := range slices.Chunk(data, 1500) {
		_, err := w.Write(part)
		require.NoError(tb, err)
	}
	require.NoError(tb, w.Close())
	return out.Bytes()
}

const encodings = 11

// encoded returns the record of a page in one of the ways in which crawls store bodies.
func encoded(tb testing.TB, p testpages.Page, way int) []byte {
	tb.Helper()
	chunked := func(data []byte) []byte { return append(through(tb, data, httputil.NewChunkedWriter), "\r\n"...) }
	switch way % encodings {
	case 1:
		return p.Response("Transfer-Encoding: chunked\r\n", chunked(p.HTML))
	case 2:
		return p.Response("Content-Encoding: gzip\r\n", testpages.Gzip(p.HTML))
	case 3:
		return p.Response("content-encoding: GZIP\r\ntransfer-encoding: chunked\r\n", chunked(testpages.Gzip(p.HTML)))
	case 4:
		return p.Response("Content-Encoding: deflate\r\n", through(tb, p.HTML, zlib.NewWriter))
	case 5:
		return p.Response("Content-Encoding: deflate\r\n", through(tb, p.HTML, func(w io.Writer) *flate.Writer {
			raw, _ := flate.NewWriter(w, 1)
			return raw
		}))
	case 6:
		return p.Response("Content-Encoding: br\r\n", through(tb, p.HTML, brotli.NewWriter))
	case 7:
		return p.Response("Content-Encoding: zstd\r\n", through(tb, p.HTML, func(w io.Writer) *zstd.Encoder {
			z, _ := zstd.NewWriter(w)
			return z
		}))
	case 8:
		return p.Response("X-Crawler-Content-Encoding: gzip\r\nno colon here\r\nContent-Length: 1\r\n", p.HTML)
	case 9:
		return p.Response("Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n", p.HTML)
	case 10:
		return testpages.Record("resource", p.ID, "<"+p.URL+">", "Content-Type: "+p.ContentType+"\r\n", p.HTML)
	default:
		return p.Response("", p.HTML)
	}
}

func requireSameAsFiles(t *testing.T, pages []testpages.Page) {
	t.Helper()
	var want []crawl.Row
	var plain, byRecord []byte
	for i, p := range pages {
		record := encoded(t, p, i)
		want, plain, byRecord = append(want, wantRow(t, p)), append(plain, record...), append(byRecord, testpages.Gzip(record)...)
	}
	for _, file := range [][]byte{plain, byRecord, testpages.Gzip(plain)} {
		require.Equal(t, want, rowsOf(t, "-", file))
	}
}

func TestWARCOfFixtures(t *testing.T) {
	pages := testpages.Fixtures(t)
	for i := range encodings { // too large to queue, in each encoding
		p := pages[i]
		p.HTML = append(bytes.Repeat([]byte("<!-- padding -->"), 140_000), p.HTML...)
		pages = append(pages, p)
	}
	requireSameAsFiles(t, pages)
}

func TestWARCOfCorpus(t *testing.T) { requireSameAsFiles(t, testpages.Corpus(t, "dev.jsonl")) }

func TestRecordsThatAreNoPages(t *testing.T) {
	page := testpages.Fixture(t, "shop-en-product")
	response := func(head string) []byte {
		return testpages.Record("response", "id", "u", testpages.HTTPRecord, append([]byte(head+"\r\n\r\n"), page.HTML...))
	}
	var file []byte
	var want []string
	for _, c := range []struct {
		record  []byte
		outcome string
	}{
		{testpages.Record("warcinfo", "id", "", "", nil), "warcinfo record"},
		{testpages.Record("request", "id", "u", "", []byte("GET / HTTP/1.1\r\n\r\n")), "request record"},
		{testpages.Record("metadata", "id", "u", "", page.HTML), "metadata record"},
		{testpages.Record("revisit", "id", "u", testpages.HTTPRecord, nil), "revisit record"},
		{testpages.Record("response", "id", "dns:a", "Content-Type: text/dns\r\n", nil), "not HTML"},
		{response("HTTP/1.1 301 Moved"), "redirect"},
		{response("HTTP/1.0 404"), "error page"},
		{response("HTTP/1.1 200 OK\r\nContent-Type: image/png"), "not HTML"},
		{response("HTTP/1.1 100 Continue\r\n\r\nHTTP/2 200\r\ncontent-type: application/xhtml+xml"), "shop"},
		{response("garbage"), "error"},
		{page.Response("Content-Encoding: compress\r\n", []byte("\x1F\x9D")), "error"},
		{page.Response("Content-Encoding: gzip\r\n", testpages.Gzip(page.HTML)[:1500]), "error"},
		{page.Response("Content-Encoding: gzip\r\n", nil), "unknown"},
		{bytes.Replace(page.Response("Content-Encoding: gzip\r\n", testpages.Gzip(page.HTML)[:1500]),
			[]byte("WARC-Date"), []byte("WARC-Truncated: length\r\nWARC-Date"), 1), "shop"},
	} {
		file, want = append(file, c.record...), append(want, c.outcome)
	}
	assert.Equal(t, want, outcomes(rowsOf(t, "a.warc", file)))
}

func outcomes(rows []crawl.Row) (all []string) {
	for _, row := range rows {
		switch {
		case row.Error != "":
			all = append(all, "error")
		case row.Skipped != "":
			all = append(all, row.Skipped)
		default:
			all = append(all, row.Label.String())
		}
	}
	return all
}

// requireOnlyDamagedAreLost spoils one record in every period, and wants an error row in the place of each.
func requireOnlyDamagedAreLost(t *testing.T, pages []testpages.Page, period int, pack func([]byte) []byte, spoil func([]byte) []byte) {
	t.Helper()
	var file []byte
	offsets := map[int]int{}
	for i, p := range pages {
		record := pack(p.Response("", p.HTML))
		if i%period == 0 || i == len(pages)-1 && i%period > 1 {
			offsets[i], record = len(file), spoil(record)
		}
		file = append(file, record...)
	}
	rows := withoutPlaces(slices.Collect(crawl.Classify(classifier(t), crawl.Reader{}.Stream("a.warc", iotest.HalfReader(bytes.NewReader(file))))))
	require.Len(t, rows, len(pages))
	for i, p := range pages {
		if offset, damaged := offsets[i]; damaged {
			require.Contains(t, rows[i].Error, fmt.Sprintf("a.warc, byte %d: ", offset))
		} else {
			require.Equal(t, wantRow(t, p), rows[i])
		}
	}
}

func spoilers(random *rand.Rand) map[string]func([]byte) []byte {
	return map[string]func([]byte) []byte{
		"cut":        func(b []byte) []byte { return b[:1+random.IntN(len(b)-1)] },
		"cut early":  func(b []byte) []byte { return b[:1+random.IntN(120)] },
		"cut late":   func(b []byte) []byte { return b[:len(b)-1-random.IntN(12)] },
		"bad magic":  func(b []byte) []byte { b[random.IntN(3)] ^= 0x55; return b },
		"changed":    func(b []byte) []byte { b[12+random.IntN(len(b)-30)] ^= 0xFF; return b },
		"zeroed run": func(b []byte) []byte { clear(b[len(b)/2:][:100]); return b },
	}
}

func TestDamagedGzipMembers(t *testing.T) {
	pages := slices.Repeat(testpages.Fixtures(t), 12)
	for name := range spoilers(nil) {
		t.Run(name, func(t *testing.T) {
			requireOnlyDamagedAreLost(t, pages, 3, testpages.Gzip, spoilers(rand.New(rand.NewPCG(1, 2)))[name])
		})
	}
}

func TestDamagedGzipMembersOfCorpus(t *testing.T) {
	pages, random := testpages.Corpus(t, "dev.jsonl"), rand.New(rand.NewPCG(3, 4))
	for _, period := range []int{100, 4} {
		requireOnlyDamagedAreLost(t, pages, period, testpages.Gzip, func(b []byte) []byte {
			return spoilers(random)[[]string{"cut", "changed"}[random.IntN(2)]](b)
		})
	}
}

func TestCutRecords(t *testing.T) {
	pages, random := slices.Repeat(testpages.Fixtures(t), 4), rand.New(rand.NewPCG(5, 6))
	cut := func(b []byte) []byte { return b[:40+random.IntN(len(b)-50)] }
	requireOnlyDamagedAreLost(t, pages, 3, slices.Clone, cut)

	large := pages[:4]
	for i := range large {
		large[i].HTML = append(bytes.Repeat([]byte("<!-- padding -->"), 140_000), large[i].HTML...)
	}
	for _, pack := range []func([]byte) []byte{slices.Clone[[]byte], testpages.Gzip} {
		requireOnlyDamagedAreLost(t, large, 2, pack, func(b []byte) []byte { return b[:len(b)/2] })
	}
}

func FuzzWARC(f *testing.F) {
	record := testpages.Page{ID: "a"}.Response("Transfer-Encoding: chunked\r\n", []byte("3\r\n<p>\r\n0\r\n\r\n"))
	f.Add(record)
	f.Add(testpages.Gzip(record)[:60])
	page := testpages.Fixture(f, "shop-en-product")
	intact, want := testpages.Gzip(page.Response("", page.HTML)), wantRow(f, page)
	f.Fuzz(func(t *testing.T, damage []byte) {
		rowsOf(t, "a.warc", damage)
		rows := rowsOf(t, "a.warc", slices.Concat(intact, testpages.Gzip(damage), intact))
		require.Equal(t, []crawl.Row{want, want}, []crawl.Row{rows[0], rows[len(rows)-1]})
	})
}

func needs(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		t.Skip("needs " + program)
	}
	return path
}

func TestWARCOfRealWriters(t *testing.T) {
	pages := testpages.Fixtures(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		i := slices.IndexFunc(pages, func(p testpages.Page) bool { return r.URL.Path == "/"+p.ID })
		switch {
		case r.URL.Path == "/moved":
			http.Redirect(w, r, "/missing", http.StatusFound)
		case i < 0:
			http.NotFound(w, r)
		case i%2 == 0:
			w.Header().Set("Content-Type", "text/html")
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(testpages.Gzip(pages[i].HTML))
		default:
			_, _ = w.Write(pages[i].HTML) // long enough to be chunked
		}
	}))
	defer server.Close()
	urls, want := []string{server.URL + "/moved"}, map[string]pageclass.Result{}
	for _, p := range pages {
		p.URL = server.URL + "/" + p.ID
		urls, want[p.URL] = append(urls, p.URL), wantRow(t, p).Result
	}

	const warcio = `import sys, http.client, urllib.parse
from warcio.capture_http import capture_http
with capture_http(sys.argv[1], warc_version="1.1"):
    for url in map(urllib.parse.urlsplit, sys.argv[2:]):
        connection = http.client.HTTPConnection(url.netloc)
        connection.request("GET", url.path)
        connection.getresponse().read()
        connection.close()`
	for name, command := range map[string][]string{
		"wget.warc.gz":   {"wget", "--no-proxy", "--no-config", "-q", "-O", "pages", "--warc-file=wget"},
		"plain.warc":     {"wget", "--no-proxy", "--no-config", "-q", "-O", "pages", "--warc-file=plain", "--no-warc-compression"},
		"warcio.warc.gz": {"warcio", "-c", warcio, "warcio.warc.gz"},
	} {
		t.Run(name, func(t *testing.T) {
			program, dir := needs(t, command[0]), t.TempDir()
			if command[0] == "warcio" {
				program = filepath.Join(filepath.Dir(program), "python3")
			}
			writer := exec.CommandContext(t.Context(), program, slices.Concat(command[1:], urls)...)
			writer.Dir = dir
			log, _ := writer.CombinedOutput() // wget fails for the missing page
			file, err := os.ReadFile(filepath.Join(dir, name))
			require.NoError(t, err, "%s", log)

			rows, got := rowsOf(t, name, file), map[string]pageclass.Result{}
			for _, row := range rows {
				require.Empty(t, row.Error)
				if row.Error == "" && row.Skipped == "" {
					got[row.URL] = row.Result
					assert.True(t, strings.HasPrefix(row.ID, "<urn:uuid:"), row.ID)
				}
			}
			assert.Equal(t, want, got, "%s", log)
			assert.Subset(t, outcomes(rows), []string{"request record", "redirect"})
		})
	}
}

// withoutPlaces makes rows comparable, however their records are stored.
func withoutPlaces(rows []crawl.Row) []crawl.Row {
	for i := range rows {
		rows[i].Place = crawl.Place{}
	}
	return rows
}
