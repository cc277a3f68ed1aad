package crawl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// Format is how pages are stored in a file or a stream. Any of them may be compressed with gzip or zstd.
type Format string

// The formats.
const (
	Auto  Format = ""      // by the file's extension, or else by how its content starts
	HTML  Format = "html"  // one page
	JSONL Format = "jsonl" // one JSON object a line
	WARC  Format = "warc"
)

// extension returns that of path, in lower case, looking under compression and before a URL's query.
func extension(path string) string {
	name, _, _ := strings.Cut(strings.ToLower(filepath.Base(path)), "?")
	if ext := filepath.Ext(name); ext == ".gz" || ext == ".zst" || ext == ".zstd" {
		name = strings.TrimSuffix(name, ext)
	}
	return filepath.Ext(name)
}

func formatOfName(path string) Format {
	switch extension(path) {
	case ".html", ".htm", ".xhtml", ".shtml":
		return HTML
	case ".jsonl", ".ndjson":
		return JSONL
	case ".warc":
		return WARC
	}
	return Auto
}

// foreignFormat can hold many pages, but is not read.
type foreignFormat struct {
	name       string
	extensions []string
	start      pattern // for content that no magic tells
	magic      string
}

func (f *foreignFormat) refusal() error {
	return fmt.Errorf("this is %s, which is not read: unpack or convert it to HTML files, JSON Lines or WARC", f.name)
}

const (
	columnName = `(?:"[^"<\n]*"|(?:[\pL\w.-]+(?: [\pL\w]+)*)?)`
	headerRow  = columnName + `(?:[,;\t|]` + columnName + `)*[,;\t|](?:"[^"<\n]+"|[\pL\w.-]+(?: [\pL\w]+)*)[\r\n]`
	pageInCell = `(?:[^<\s][^<]*(?:[,;\n]"|\t"?)|")<(?i:!doctype|html)`
)

var (
	zipArchive = &foreignFormat{name: "a zip or WACZ archive", extensions: []string{".zip", ".wacz"}, magic: "PK\x03\x04"}
	jsonArray  = &foreignFormat{name: "a JSON array", start: patternOf(`^\s*\[\s*[]\[{"]`)}
	table      = &foreignFormat{name: "a CSV or TSV table", extensions: []string{".csv", ".tsv"}, start: patternOf(`^(?:` + headerRow + `|` + pageInCell + `)`)}

	foreignFormats = []*foreignFormat{
		zipArchive,
		{name: "a tar archive", extensions: []string{".tar", ".tgz"}, start: patternOf(`^(?s:.{1,257})\x00ustar[\x00 ]`)},
		{name: "an ARC file", extensions: []string{".arc"}, magic: "filedesc://"},
		{name: "a bzip2 file", extensions: []string{".bz2"}, start: patternOf(`^BZh\d1AY&SY`)},
		{name: "an xz file", extensions: []string{".xz", ".lzma"}, magic: "\xFD7zXZ\x00"},
		{name: "an LZ4 file", extensions: []string{".lz4"}, magic: "\x04\x22\x4D\x18"},
		{name: "a Snappy file", extensions: []string{".snappy", ".sz"}, magic: "\xFF\x06\x00\x00sNaPpY"},
		{name: "a brotli file", extensions: []string{".br"}},
		{name: "a file compressed twice", magic: gzipMagic},
		{name: "a 7z archive", extensions: []string{".7z"}, magic: "7z\xBC\xAF\x27\x1C"},
		{name: "a RAR archive", extensions: []string{".rar"}, magic: "Rar!\x1A\x07"},
		{name: "a Parquet file", extensions: []string{".parquet"}, magic: "PAR1"},
		{name: "an Avro file", extensions: []string{".avro"}, magic: "Obj\x01"},
		{name: "an ORC file", extensions: []string{".orc"}},
		{name: "an Arrow file", extensions: []string{".arrow", ".feather"}, magic: "ARROW1"},
		{name: "a ZIM file", extensions: []string{".zim"}, magic: "ZIM\x04"},
		{name: "an SQLite database", extensions: []string{".sqlite"}, magic: "SQLite format 3\x00"},
		jsonArray,
		table,
	}
)

// head is the start of an input, decompressed.
type head []byte

func (h head) startsWith(prefix string) bool {
	return bytes.HasPrefix(bytes.TrimLeft(h, " \t\r\n"), []byte(prefix))
}

// format returns JSONL or WARC where the content starts as one, and otherwise Auto.
func (h head) format() Format {
	switch {
	case h.startsWith("{"):
		return JSONL
	case h.startsWith("WARC/"):
		return WARC
	}
	return Auto
}

// foreign returns the format that the content, or else the name, shows the input to have, if it is a foreign one.
func (h head) foreign(name string) *foreignFormat {
	if h.startsWith("<") || h.format() != Auto {
		return nil
	}
	for _, f := range foreignFormats {
		if f.magic != "" && h.startsWith(f.magic) || f.start != nil && f.start().Match(h) {
			return f
		}
	}
	for _, f := range foreignFormats {
		if slices.Contains(f.extensions, extension(name)) {
			return f
		}
	}
	return nil
}

// magicSize is enough of an input to hold the magic number of any format.
const magicSize = 512

// refuseManyPages fails for what is given as one page but holds many. JSON is left for the classifier to answer.
func refuseManyPages(h head) error {
	h = h[:min(len(h), magicSize)]
	if h.format() == WARC {
		return errors.New("this is a WARC file, not one page: give it as an input named .warc")
	}
	if foreign := h.foreign(""); foreign != nil && foreign != jsonArray {
		return foreign.refusal()
	}
	return nil
}

// readHead waits for no more of in than tells its format: a few bytes of JSON Lines or WARC.
func readHead(in io.Reader) (head, error) {
	content, err := decompressed(in)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	text, h := asUTF8(content), make(head, 0, bufferSize)
	for err == nil && len(h) < cap(h) && h.format() == Auto {
		var n int
		n, err = text.Read(h[len(h):cap(h)])
		h = h[:len(h)+n]
	}
	if len(h) > 0 || errors.Is(err, io.EOF) {
		return h, nil // any error comes back when the input is read
	}
	return nil, err
}

// laterRow finds JSON Lines whose first line is damaged.
var laterRow = patternOf(`^\s*[^<\s].*[\r\n]+\{(?:".*)?"(?:html|body|path)": ?"`)

// detectFormat looks at the name and the start of in, and returns a reader that starts over.
func detectFormat(name string, in io.Reader) (Format, io.Reader, error) {
	var seen bytes.Buffer
	h, err := readHead(io.TeeReader(in, &seen))
	compressed, named := isCompressed(seen.Bytes()), formatOfName(name)
	in = unread(&seen, in)
	switch foreign := h.foreign(name); {
	case foreign != nil && (named != JSONL || foreign != jsonArray && foreign != table): // those may be one bad line
		return Auto, nil, foreign.refusal()
	case named != Auto:
		return named, in, nil
	case err != nil && compressed:
		return WARC, in, nil // which may bring a zstd dictionary, or have records after the damage
	case h.format() != Auto:
		return h.format(), in, nil
	case laterRow().Match(h):
		return JSONL, in, nil
	}
	return HTML, in, err
}

// unread puts back what has been read from in, in a way that keeps a file seekable.
func unread(seen *bytes.Buffer, in io.Reader) io.Reader {
	if file, ok := in.(io.Seeker); ok {
		if _, err := file.Seek(-int64(seen.Len()), io.SeekCurrent); err == nil {
			return in
		}
	}
	return io.MultiReader(seen, in)
}
