package crawl

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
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
	// Keep names the fields of a JSON row that go into its output row, which must not use those names itself.
	Keep []string
	// Originals has each page bring its record or its row, for a [Copier].
	Originals bool
	// BaseURL is the address of a folder that mirrors a site. The HTML files in the folder get theirs from it.
	BaseURL string
	// Progress, if set, is told of each stretch of the input that has been taken, in bytes as stored.
	Progress func(bytes int64)
}

// Files yields the pages in files and folders. A folder is read to any depth, in the order of
// its names. Hidden files, links to folders and files that hold no pages are skipped.
func (r Reader) Files(paths ...string) iter.Seq[Page] {
	return func(yield func(Page) bool) {
		yield = r.deliverTo(yield)
		for _, path := range paths {
			if !r.readPath(path, yield) {
				return
			}
		}
	}
}

// Stream yields the pages in a stream, each as soon as it has arrived. name is the stream's
// path, or "-": it goes into ids and errors, and JSON rows may name the files in its folder.
func (r Reader) Stream(name string, in io.Reader) iter.Seq[Page] {
	return func(yield func(Page) bool) { r.read(name, in, r.deliverTo(yield)) }
}

// deliverTo adds to yield what holds for the pages of every format.
func (r Reader) deliverTo(yield func(Page) bool) func(Page) bool {
	return func(p Page) bool {
		if r.ContentType != "" && !p.isText {
			p.ContentType = r.ContentType
		}
		if p.bulky {
			p.lease = new(lease)
			defer p.lease.end()
		}
		return yield(p)
	}
}

func (r Reader) readPath(path string, yield func(Page) bool) bool {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return yield(Page{ID: path, Err: err})
	case info.IsDir():
		return r.readFolder(path, yield)
	}
	return r.readFile(path, info, yield)
}

func (r Reader) readFile(path string, info fs.FileInfo, yield func(Page) bool) bool {
	open := func() (*os.File, error) { return os.Open(path) }
	if info.Mode().IsRegular() && r.isOnePage(path) { // left for a worker to open
		r.passOver(info)
		return yield(Page{ID: path, open: fileOpener(open)})
	}
	f, err := open()
	if err != nil {
		return yield(Page{ID: path, Err: err})
	}
	defer f.Close()
	return r.read(path, f, yield)
}

func (r Reader) isOnePage(name string) bool {
	return r.Format == HTML || r.Format == Auto && formatOfName(name) == HTML
}

const bufferSize = 64 << 10

func (r Reader) read(name string, in io.Reader, yield func(Page) bool) bool {
	in = newSource(in, r.Progress)
	if r.isOnePage(name) {
		return yield(streamedPage(name, in))
	}
	format := r.Format
	if format == Auto {
		var err error
		if format, in, err = detectFormat(name, in); err != nil {
			return yield(Page{ID: name, Err: err})
		}
	}
	switch format {
	case JSONL:
		return r.readJSONL(name, in, yield)
	case WARC:
		return r.readWARC(name, in, func(p Page) bool {
			p.lease = new(lease) // even a small record's body is used up by reading it
			return yield(p)
		})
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
		switch {
		case p.bulky:
			return openPage(io.MultiReader(bytes.NewReader(start), in))
		case isCompressed(start):
			return openPage(bytes.NewReader(start))
		}
		return &body{Reader: bytes.NewReader(start)}, refuseManyPages(start)
	}
	return p
}

func fileOpener(open func() (*os.File, error)) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) {
		f, err := open()
		if err != nil {
			return nil, err
		}
		content, err := openPage(f)
		if err != nil {
			return nil, errors.Join(err, f.Close())
		}
		return &body{Reader: content, close: func() error { return errors.Join(content.Close(), f.Close()) }}, nil
	}
}

// openPage decompresses what is given as one page.
func openPage(in io.Reader) (io.ReadCloser, error) {
	content, err := decompressed(in)
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewReaderSize(content.Reader, magicSize)
	start, err := buffered.Peek(magicSize)
	if err == nil || errors.Is(err, io.EOF) {
		err = refuseManyPages(start)
	}
	if err != nil {
		return nil, errors.Join(err, content.Close())
	}
	content.Reader = buffered
	return content, nil
}

func hasPrefix(r *bufio.Reader, prefix string) bool {
	start, _ := r.Peek(len(prefix)) // an error comes back at the next read
	return string(start) == prefix
}

// passOver counts a whole file as progress.
func (r Reader) passOver(info fs.FileInfo) {
	if r.Progress != nil && info.Mode().IsRegular() {
		r.Progress(info.Size())
	}
}
