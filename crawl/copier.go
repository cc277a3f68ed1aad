package crawl

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/segmentio/encoding/json"

	"github.com/pageclass/pageclass/pageclass"
)

const maxCopySize = pageclass.DefaultMaxPageSize

// original is the record or the row that a page came in. It is zero for a page that came by itself.
type original struct {
	format  Format
	content []byte
	isGzip  bool
	path    string // that a row names
}

// Copier turns pages, which a [Reader] with Originals has given, into the parts of a WARC or JSON Lines file.
// It serves any number of goroutines.
type Copier struct {
	path   string
	format Format
	isGzip bool
}

// NewCopier returns the Copier for a file, whose name gives its format.
func NewCopier(path string) (Copier, error) {
	suffix := strings.ToLower(filepath.Ext(path))
	c := Copier{path: path, format: formatOfName(path), isGzip: suffix == ".gz"}
	if c.format != WARC && c.format != JSONL || !c.isGzip && suffix != extension(path) {
		return c, errors.New("the name must end in .warc, .warc.gz, .jsonl or .jsonl.gz")
	}
	return c, nil
}

// Check fails for a page that cannot go into a file of this format.
func (c Copier) Check(p Page) error {
	switch isRecord := p.original.format == WARC; {
	case p.open == nil || isRecord == (c.format == WARC):
		return nil
	case isRecord:
		return fmt.Errorf("%s is a WARC record, which needs a name that ends in .warc.gz or .warc", p.ID)
	}
	return fmt.Errorf("%s is no WARC record, and needs a name that ends in .jsonl or .jsonl.gz", p.ID)
}

// Copy returns what to append to the file for a page, which it may open again: see [Page.Hold].
func (c Copier) Copy(p Page) ([]byte, error) {
	if err := cmp.Or(p.Err, c.Check(p)); err != nil {
		return nil, err
	}
	content, err := c.content(p)
	switch {
	case err != nil || c.isGzip == p.original.isGzip:
		return content, err
	case c.isGzip:
		return gzipMember(content)
	}
	plain, err := decompressed(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	defer plain.Close()
	return io.ReadAll(plain)
}

func (c Copier) content(p Page) ([]byte, error) {
	o := p.original
	switch {
	case o.format == WARC && o.content == nil:
		return nil, errors.New("the record is too large to copy: the limit is 8 MiB, or 64 MiB in a plain file on disk")
	case o.format == WARC:
		return o.content, nil
	case o.format == JSONL && (o.path == "" || c.resolves(p)):
		return append(bytes.Clone(o.content), '\n'), nil
	}
	var page, row bytes.Buffer
	if err := p.Load(&page, maxCopySize); err != nil {
		return nil, err
	}
	if o.format == JSONL {
		return withBody(o.content, page.Bytes())
	}
	err := writeLine(&row, inputRow{p.ID, p.URL, p.ContentType, page.Bytes()}, "")
	return row.Bytes(), err
}

// resolves reports whether a row's path leads to the same file from the copy.
func (c Copier) resolves(p Page) bool {
	f, err := Reader{}.openNamed(c.path, p.original.path)
	if err != nil {
		return false
	}
	defer f.Close()
	info, err := f.Stat()
	return err == nil && p.NamesFile(info)
}

// withBody returns a row with "body" for its "path", and its other values as they were.
func withBody(row, page []byte) ([]byte, error) {
	var fields map[string]json.RawMessage
	if err := decode(line{text: row}, &fields); err != nil {
		return nil, err
	}
	delete(fields, "path")
	fields["body"] = append(base64.StdEncoding.AppendEncode([]byte{'"'}, page), '"')
	var object []byte
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		object = appendField(object, name, fields[name])
	}
	return append(object, "}\n"...), nil
}

// zippers holds a *gzip.Writer for each one that is idle, since its tables are large.
var zippers sync.Pool

func gzipMember(content []byte) ([]byte, error) {
	zipper, reused := zippers.Get().(*gzip.Writer)
	if !reused {
		zipper, _ = gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	}
	defer zippers.Put(zipper)
	var member bytes.Buffer
	zipper.Reset(&member)
	_, err := zipper.Write(content)
	err = errors.Join(err, zipper.Close())
	return member.Bytes(), err
}
