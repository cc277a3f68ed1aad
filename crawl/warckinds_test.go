package crawl_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/dict"
	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
)

func zstdPacker(tb testing.TB, options ...zstd.EOption) func([]byte) []byte {
	tb.Helper()
	encoder, err := zstd.NewWriter(nil, options...)
	require.NoError(tb, err)
	return func(data []byte) []byte { return encoder.EncodeAll(data, nil) }
}

func skippableFrame(id uint32, content []byte) []byte {
	size := binary.LittleEndian.AppendUint32(nil, uint32(len(content)))
	return slices.Concat(binary.LittleEndian.AppendUint32(nil, 0x184D2A50+id), size, content)
}

func bgzipMember(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	w.Extra = []byte("BC\x02\x00\x00\x00")
	_, _ = w.Write(data) // a bytes.Buffer takes all
	_ = w.Close()
	return out.Bytes()
}

func packed(parts [][]byte, pack func([]byte) []byte) (file []byte) {
	for _, part := range parts {
		file = append(file, pack(part)...)
	}
	return file
}

func fixtureRecords(tb testing.TB) (records [][]byte, want []crawl.Row) {
	tb.Helper()
	for _, p := range testpages.Fixtures(tb) {
		records, want = append(records, p.Response("", p.HTML)), append(want, wantRow(tb, p))
	}
	return records, want
}

func rowsOfPipe(tb testing.TB, content []byte) []crawl.Row {
	tb.Helper()
	return withoutPlaces(slices.Collect(crawl.Classify(classifier(tb), crawl.Reader{}.Stream("a.warc", bytes.NewBuffer(content)))))
}

func TestWaysToStoreRecords(t *testing.T) {
	records, want := fixtureRecords(t)
	plain, frame := slices.Concat(records...), zstdPacker(t)
	pieces := append(slices.Collect(slices.Chunk(plain, 1000)), nil)
	dictionary, err := dict.BuildZstdDict(records, dict.Options{MaxDictSize: 2048, HashBytes: 6})
	require.NoError(t, err)
	withDictionary := packed(records, zstdPacker(t, zstd.WithEncoderDict(dictionary)))
	replaced := func(old, with string) []byte { return bytes.ReplaceAll(plain, []byte(old), []byte(with)) }
	for name, file := range map[string][]byte{
		"zstd by record":        packed(records, frame),
		"zstd whole":            frame(plain),
		"zstd in pieces":        slices.Concat(skippableFrame(0, []byte("size")), packed(pieces, frame), skippableFrame(0xE, nil)),
		"dictionary":            slices.Concat(skippableFrame(0xD, dictionary), withDictionary),
		"compressed dictionary": slices.Concat(skippableFrame(0xD, frame(dictionary)), withDictionary),
		"bgzip":                 packed(pieces, bgzipMember),
		"0.17":                  replaced("WARC/1.1", "WARC/0.17"),
		"0.18":                  testpages.Gzip(replaced("WARC/1.1", "WARC/0.18")),
		"folded":                replaced("WARC-Type: ", "WARC-Type:\r\n\t"),
		"repeated":              replaced("WARC-Date", "WARC-Type: response\r\nWARC-Refers-To: http://a.test/WARC/1.0\r\nWARC-Date"),
		"LF only": packed(records, func(record []byte) []byte {
			head, block, _ := bytes.Cut(record[:len(record)-4], []byte("\r\n\r\n"))
			return fmt.Appendf(nil, "%s\n\n%s\n\n", bytes.ReplaceAll(head, []byte("\r"), nil), block)
		}),
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, want, rowsOf(t, "a.warc", file))
			assert.Equal(t, want, rowsOfPipe(t, file))
		})
	}
}

func TestCutZstdFrames(t *testing.T) {
	pages := slices.Repeat(testpages.Fixtures(t), 4)
	requireOnlyDamagedAreLost(t, pages, 3, zstdPacker(t), spoilers(rand.New(rand.NewPCG(1, 2)))["cut"])
}

func TestBgzipIsReadPastDamage(t *testing.T) {
	records, want := fixtureRecords(t)
	pieces := slices.Collect(slices.Chunk(slices.Concat(records...), 500))
	rows := rowsOf(t, "a.warc", slices.Concat(bgzipMember(pieces[0]), bgzipMember(pieces[1])[:40], packed(pieces[2:], bgzipMember)))
	assert.Equal(t, []string{"error", "error"}, outcomes(rows[:2]), "the cut record and the cut block")
	assert.Equal(t, want[1:], rows[2:])
}

func TestCutLargeRecord(t *testing.T) {
	records, want := fixtureRecords(t)
	intact := slices.Concat(records...)
	for _, kind := range []string{"video/mp4", "text/html"} {
		large := testpages.Record("resource", "id", "u", "Content-Type: "+kind+"\r\n", make([]byte, 30<<20))
		file := slices.Concat(large[:2000], intact, bytes.Replace(large, []byte("resource"), []byte("metadata"), 1), intact)

		rows := rowsOf(t, "a.warc", file)
		assert.Contains(t, rows[0].Error, "a.warc, byte 0: ")
		assert.Equal(t, slices.Concat(want, []crawl.Row{{ID: "id", URL: "u", Skipped: "metadata record"}}, want), rows[1:], kind)

		rows = rowsOfPipe(t, file)
		assert.True(t, slices.ContainsFunc(rows, func(row crawl.Row) bool { return strings.Contains(row.Error, "are lost") }), kind)
		assert.Equal(t, want, rows[len(rows)-len(want):])
	}
}

func TestCutRecordThatEndsAtALaterBlankLine(t *testing.T) {
	records, want := fixtureRecords(t)
	missing := bytes.Index(records[1], []byte("\r\n\r\n")) + len("\r\n\r\n")
	rows := rowsOf(t, "a.warc", slices.Concat(records[0][:len(records[0])-missing], records[1]))
	assert.NotEmpty(t, rows[0].Error)
	assert.Equal(t, want[1:2], rows[1:])
}

// countedFile counts the bytes that are read from it.
type countedFile struct {
	io.ReadSeeker
	read int
}

func (f *countedFile) Read(p []byte) (int, error) {
	n, err := f.ReadSeeker.Read(p)
	f.read += n
	return n, err
}

func TestRepeatedDamage(t *testing.T) {
	records, want := fixtureRecords(t)
	const times = 5000
	for damage, failures := range map[string]int{
		"WARC/1.0\r\n": 1,
		"WARC/1.0\r\nWARC-Type: resource\r\nContent-Length: 100003\r\n\r\n<p>":     times,
		"WARC/1.0\r\nWARC-Type: resource\r\nContent-Length: 9000000000\r\n\r\n<p>": times,
	} {
		content := slices.Concat(records[0], []byte(strings.Repeat(damage, times)), records[1])
		file := &countedFile{ReadSeeker: bytes.NewReader(content)}
		rows := withoutPlaces(slices.Collect(crawl.Classify(classifier(t), crawl.Reader{}.Stream("a.warc", file))))
		require.Len(t, rows, failures+2, damage)
		first, last := rows[0], rows[len(rows)-1]
		assert.Equal(t, want[0], first)
		assert.Equal(t, want[1], last)
		assert.Less(t, file.read, 2*len(content)+failures*8<<10, damage)
		assert.Equal(t, rows, rowsOfPipe(t, content), damage)
	}
}

func TestEachRecordIsAnsweredAsItEnds(t *testing.T) {
	records, want := fixtureRecords(t)
	var flushed bytes.Buffer
	oneMember := gzip.NewWriter(&flushed)
	for name, pack := range map[string]func([]byte) []byte{
		"plain": slices.Clone[[]byte], "gzip": testpages.Gzip, "zstd": zstdPacker(t),
		"flushed gzip": func(record []byte) []byte {
			flushed.Reset()
			_, _ = oneMember.Write(record)
			_ = oneMember.Flush()
			return slices.Clone(flushed.Bytes())
		},
	} {
		t.Run(name, func(t *testing.T) {
			in, out := io.Pipe()
			defer out.Close()
			send := func(record []byte) { go out.Write(pack(record)) } //nolint:errcheck // a lost record hangs the test
			send(records[0])
			answered := 0
			for row := range crawl.Classify(classifier(t), crawl.Reader{}.Stream("a.warc", in)) {
				assert.Equal(t, want[answered], withoutPlaces([]crawl.Row{row})[0])
				if answered++; answered == 3 {
					break
				}
				send(records[answered])
			}
		})
	}
}

func TestWhichResponsesArePages(t *testing.T) {
	page := testpages.Fixture(t, "shop-en-product")
	const ok, html, identified = "200 OK", "\r\nContent-Type: text/html", "WARC-Identified-Payload-Type: "
	for _, c := range []struct{ field, head, outcome string }{
		{"", "206 Partial Content" + html + "\r\nContent-Range: bytes 0-99/100", "shop"},
		{"", "206 Partial Content" + html + "\r\nContent-Range: bytes 0-99/*", "partial response"},
		{"", "206 Partial Content" + html + "\r\nContent-Range: bytes 1-99/100", "partial response"},
		{"WARC-Segment-Number: 1\r\n", ok + html, "error"},
		{identified + "text/html\r\n", ok + "\r\nContent-Type: application/octet-stream", "shop"},
		{identified + "text/x-php\r\n", ok + html, "shop"},
		{identified + "application/pdf\r\n", ok + html, "not HTML"},
		{identified + "text/javascript\r\n", ok, "not HTML"},
	} {
		record := testpages.Record("response", "id", "u", c.field+testpages.HTTPRecord, fmt.Appendf(nil, "HTTP/1.1 %s\r\n\r\n%s", c.head, page.HTML))
		assert.Equal(t, []string{c.outcome}, outcomes(rowsOf(t, "a.warc", record)), c)
	}
}

func TestContentTypeAsBrowsersTakeIt(t *testing.T) {
	const legacy = "text/html; charset=koi8-r"
	for _, fields := range []string{
		"text/html;\r\n charset=koi8-r",
		legacy + "\r\nContent-Type: text/html",
		legacy + "\r\nContent-Type: */*\r\nContent-Type:",
		"text/html; charset=utf-8\r\nContent-Type: " + legacy,
		"text/plain, " + legacy,
	} {
		record := testpages.Page{ContentType: fields}.Response("", nil)
		pages := slices.Collect(crawl.Reader{}.Stream("a.warc", bytes.NewReader(record)))
		require.Len(t, pages, 1)
		assert.Equal(t, legacy, pages[0].ContentType, fields)
	}
}

func TestEndsOfBodies(t *testing.T) {
	page := testpages.Fixture(t, "shop-en-product")
	halves, zipped := [][]byte{page.HTML[:500], page.HTML[500:]}, testpages.Gzip(page.HTML)
	for encoding, bodies := range map[string][][]byte{
		"gzip":                           {zipped, packed(halves, testpages.Gzip)},
		"br":                             {through(t, page.HTML, brotli.NewWriter)},
		"zstd":                           {packed(halves, zstdPacker(t))},
		"gzip\r\nContent-Encoding: gzip": {testpages.Gzip(zipped)},
	} {
		for _, body := range bodies {
			for _, after := range []string{"", "\n", "\n<!-- served in 0.02 s -->"} {
				record := page.Response("Content-Encoding: "+encoding+"\r\n", slices.Concat(body, []byte(after)))
				assert.Equal(t, []crawl.Row{wantRow(t, page)}, rowsOf(t, "a.warc", record), encoding)
			}
		}
	}
	for missing, outcome := range map[int]string{3: "shop", 8: "shop", 20: "error"} {
		record := page.Response("Content-Encoding: gzip\r\n", zipped[:len(zipped)-missing])
		assert.Equal(t, []string{outcome}, outcomes(rowsOf(t, "a.warc", record)))
	}
}
