package crawl

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Format is how pages are stored in a file or a stream. Any of them may be compressed with gzip.
type Format string

// The formats.
const (
	Auto  Format = ""      // by the file's extension, or else by how its content starts
	HTML  Format = "html"  // one page
	JSONL Format = "jsonl" // one JSON object a line
	WARC  Format = "warc"
)

// DefaultMaxLineSize is the size of the longest line of JSON Lines that is read by default.
const DefaultMaxLineSize = 32 << 20

// Reader finds the pages in files and streams. The zero value is ready to use.
type Reader struct {
	Format Format
	// Root is the folder under which the "path" of a JSON row may name regular files. Without it
	// that is the folder of the row's own file, and rows from a stream named "-" name no files.
	Root string
	// ContentType, if set, replaces the content type of every page that is given as bytes,
	// whatever its WARC record or its row says. A row's "html" is text, and has no charset to replace.
	ContentType string
	// MaxLineSize is the most bytes in a line of JSON Lines. Zero means [DefaultMaxLineSize].
	MaxLineSize int
	// Progress, if set, is told of each stretch of the input that has been taken, in bytes as stored.
	Progress func(bytes int64)
}

// Files yields the pages in files and folders. A folder is read to any depth, in the order of
// its names. Its hidden files, and those whose extension says that they are not pages, are skipped.
func (r Reader) Files(paths ...string) iter.Seq[Page] {
	return func(yield func(Page) bool) {
		for _, path := range paths {
			if !r.walk(path, yield) {
				return
			}
		}
	}
}

func (r Reader) walk(root string, yield func(Page) bool) (more bool) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return r.readFile(root, yield)
	}
	more = true
	// The separator makes WalkDir follow a root that is a symbolic link. The callback returns no error.
	start := root + string(filepath.Separator)
	_ = filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		hidden := path != start && strings.HasPrefix(filepath.Base(path), ".")
		switch {
		case err != nil:
			more = yield(Page{ID: path, Err: err})
		case entry.IsDir() && !hidden:
		case hidden || isAsset(path) || isSpecial(path, entry):
			r.passOver(path)
			more = yield(Page{ID: path, Skipped: "not a page file"})
		default:
			more = r.readFile(path, yield)
		}
		switch {
		case !more:
			return fs.SkipAll
		case hidden && entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
	return more
}

// extension returns that of path, in lower case, looking under any ".gz".
func extension(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

// isAsset tells the files that lie beside the pages in a mirrored site or a data set.
func isAsset(path string) bool {
	switch extension(path) {
	case ".css", ".js", ".mjs", ".map", ".json", ".xml", ".txt", ".md", ".csv", ".tsv", ".log", ".cdx", ".model",
		".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico", ".woff", ".woff2", ".ttf", ".eot",
		".mp3", ".mp4", ".webm", ".pdf", ".zip", ".db":
		return true
	}
	return false
}

// isSpecial tells pipes, devices and links to folders, on which a walk would hang or loop.
func isSpecial(path string, entry fs.DirEntry) bool {
	if entry.Type().IsRegular() {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

func (r Reader) readFile(path string, yield func(Page) bool) bool {
	if r.Format == Auto {
		r.Format = formatOfName(path)
	}
	if r.Format == HTML { // left for a worker to open
		r.passOver(path)
		return yield(Page{ID: path, open: fileOpener(path)})
	}
	f, err := os.Open(path)
	if err != nil {
		return yield(Page{ID: path, Err: err})
	}
	defer f.Close()
	return r.read(path, f, yield)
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

// Stream yields the pages in a stream, each as soon as it has arrived. name is the
// stream's path, or "-": it goes into ids and errors, and JSON rows' paths are relative to it.
func (r Reader) Stream(name string, in io.Reader) iter.Seq[Page] {
	return func(yield func(Page) bool) {
		if r.Format == Auto {
			r.Format = formatOfName(name)
		}
		r.read(name, in, yield)
	}
}

const bufferSize = 64 << 10

func (r Reader) read(name string, in io.Reader, yield func(Page) bool) bool {
	in = r.tracked(in)
	format := r.Format
	if format == Auto {
		var err error
		if format, in, err = formatOfContent(in); err != nil {
			return yield(Page{ID: name, Err: err})
		}
	}
	switch format {
	case JSONL:
		return r.readJSONL(name, in, yield)
	case WARC:
		return readWARC(name, in, yield)
	case HTML:
		return yield(streamedPage(name, in))
	default:
		return yield(Page{ID: name, Err: errors.New("unknown format " + string(format))})
	}
}

// streamedPage takes a small page into memory, so that a worker can have it after its stream is closed.
func streamedPage(id string, in io.Reader) Page {
	start, err := io.ReadAll(io.LimitReader(in, maxQueued))
	p := Page{ID: id, Err: err, bulky: len(start) == maxQueued}
	p.open = func() (io.ReadCloser, error) {
		if p.bulky {
			return gunzipped(io.MultiReader(bytes.NewReader(start), in))
		}
		return gunzipped(bytes.NewReader(start))
	}
	return p
}

// formatOfContent looks at the start of in, and returns a reader that starts over.
// It waits for no more input than it needs.
func formatOfContent(in io.Reader) (Format, io.Reader, error) {
	var seen bytes.Buffer
	again := io.MultiReader(&seen, in)
	failed := func(err error) (Format, io.Reader, error) {
		if bytes.HasPrefix(seen.Bytes(), []byte(gzipMagic)) {
			return WARC, again, nil // which reports the damage, and finds any records after it
		}
		return Auto, nil, err
	}
	content, err := gunzipped(io.TeeReader(in, &seen))
	if err != nil {
		return failed(err)
	}
	defer content.Close()
	text := bufio.NewReader(io.LimitReader(asUTF8(content), bufferSize))
	for {
		switch c, err := text.ReadByte(); {
		case err != nil && !errors.Is(err, io.EOF):
			return failed(err)
		case c == ' ' || c == '\t' || c == '\r' || c == '\n':
		case c == '{':
			return JSONL, again, nil
		case c == 'W' && hasPrefix(text, "ARC/"):
			return WARC, again, nil
		default:
			return HTML, again, nil
		}
	}
}

func hasPrefix(r *bufio.Reader, prefix string) bool {
	start, _ := r.Peek(len(prefix)) // an error comes back at the next read
	return string(start) == prefix
}

// passOver counts a whole file as progress.
func (r Reader) passOver(path string) {
	if r.Progress == nil {
		return
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		r.Progress(info.Size())
	}
}

func (r Reader) tracked(in io.Reader) io.Reader {
	if r.Progress == nil {
		return in
	}
	return readerFunc(func(p []byte) (int, error) {
		n, err := in.Read(p)
		r.Progress(int64(n))
		return n, err
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
