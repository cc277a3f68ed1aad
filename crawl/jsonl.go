package crawl

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/segmentio/encoding/json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pageclass/pageclass/internal/limit"
)

// line is a line of JSON Lines, or the error in its place.
type line struct {
	text   []byte // valid until the next line
	file   string
	number int
	err    error
}

func (l line) place() string { return fmt.Sprintf("%s:%d", l.file, l.number) }

// lines yields the lines that are not blank. One that is too long gives an error, and the rest go on.
func (r Reader) lines(name string, in io.Reader) iter.Seq[line] {
	return func(yield func(line) bool) {
		content, err := gunzipped(in)
		if err != nil {
			yield(line{file: name, number: 1, err: err})
			return
		}
		defer content.Close()
		text, maxSize := asUTF8(content), cmp.Or(r.MaxLineSize, DefaultMaxLineSize)
		var buf []byte
		for number := 1; err == nil; number++ {
			l := line{file: name, number: number}
			var size int
			buf, size, err = readLine(text, buf[:0], maxSize)
			switch {
			case err != nil && !errors.Is(err, io.EOF):
				l.err = err
			case size > maxSize:
				l.err = limit.Error("line", int64(maxSize))
			default:
				// A bare CR ends a line too, as old Macs write them. JSON has none inside a value.
				for part := range bytes.SplitSeq(bytes.TrimPrefix(buf, []byte("\uFEFF")), []byte("\r")) {
					if l.text = bytes.TrimSpace(part); len(l.text) > 0 && !yield(l) {
						return
					}
				}
			}
			if l.err != nil && !yield(l) {
				return
			}
		}
	}
}

// readLine appends a line to buf unless it is longer than maxSize, and returns its size.
func readLine(r *bufio.Reader, buf []byte, maxSize int) (_ []byte, size int, err error) {
	for {
		part, err := r.ReadSlice('\n')
		part = bytes.TrimSuffix(part, []byte("\n"))
		if size += len(part); size <= maxSize {
			if size > cap(buf) { // append's small steps would leave several times the line as garbage
				buf = append(make([]byte, 0, min(4*size, maxSize)), buf...)
			}
			buf = append(buf, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return buf, size, err
		}
	}
}

// asUTF8 drops a byte order mark, and decodes what it marks as UTF-16.
func asUTF8(r io.Reader) *bufio.Reader {
	buffered := bufio.NewReaderSize(r, bufferSize)
	if start, _ := buffered.Peek(1); len(start) == 0 || start[0] < utf8.RuneSelf {
		return buffered // spares ordinary files two copies
	}
	return bufio.NewReaderSize(transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)), bufferSize)
}

// scalar is a JSON string or number, as text.
type scalar string

func (s *scalar) UnmarshalJSON(b []byte) error {
	if b[0] == '-' || '0' <= b[0] && b[0] <= '9' {
		*s = scalar(b)
		return nil
	}
	return json.Unmarshal(b, (*string)(s))
}

// notesRow is the part of a row that only training reads, so nothing in it may fail the row.
type notesRow struct {
	Label, Site, Lang, Kind note
}

type note string

func (n *note) UnmarshalJSON(b []byte) error {
	if (*scalar)(n).UnmarshalJSON(b) != nil {
		*n = note(b)
	}
	return nil
}

func (n notesRow) notes() Notes {
	return Notes{Label: string(n.Label), Site: string(n.Site), Lang: string(n.Lang), Kind: string(n.Kind)}
}

// decode reads the line into row. Fields that it could read are set even if it fails.
func decode[Row any](l line, row *Row) error {
	if l.err != nil {
		return l.err
	}
	if l.text[0] != '{' {
		return errors.New("the line is not a JSON object: JSON Lines has one whole object on each line, and no array around them")
	}
	rest, err := json.Parse(l.text, row, json.DontCopyRawMessage)
	if err == nil && len(rest) > 0 {
		err = errors.New("there is more after the object")
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("field %q has the wrong type", strings.TrimSuffix(wrong.Field, "."))
	}
	if err != nil {
		return fmt.Errorf("not valid JSON: %w", err)
	}
	return nil
}

type pageRow struct {
	ID          scalar          `json:"id"`
	URL         string          `json:"url"`
	ContentType string          `json:"content_type"`
	HTML        json.RawMessage `json:"html"` // left for a worker to unquote
	Path        string          `json:"path"`
	notesRow
}

func (r Reader) readJSONL(name string, in io.Reader, yield func(Page) bool) bool {
	for l := range r.lines(name, in) {
		if !yield(pageOfLine(l)) {
			return false
		}
	}
	return true
}

func pageOfLine(l line) Page {
	var row pageRow
	err := decode(l, &row)
	p := Page{ID: cmp.Or(string(row.ID), l.place()), Notes: row.notes()}
	p.URL, p.ContentType = row.URL, row.ContentType
	hasHTML := len(row.HTML) > 0 && string(row.HTML) != "null"
	switch {
	case err != nil:
	case hasHTML && row.Path != "":
		err = errors.New(`the row has both "html" and "path"`)
	case hasHTML && row.HTML[0] != '"':
		err = errors.New(`field "html" has the wrong type`)
	case hasHTML:
		// JSON is text already, whatever the page's header or <meta> said of its bytes.
		p.ContentType, p.bulky = "text/html; charset=utf-8", len(row.HTML) > maxQueued
		quoted := row.HTML
		if !p.bulky {
			quoted = bytes.Clone(quoted)
		}
		p.open = func() (io.ReadCloser, error) { return io.NopCloser(&unquoter{rest: quoted[1 : len(quoted)-1]}), nil }
	case row.Path == "":
		err = errors.New(`the row has neither "html" nor "path"`)
	case filepath.IsAbs(row.Path):
		p.open = fileOpener(row.Path)
	default:
		p.open = fileOpener(filepath.Join(filepath.Dir(l.file), row.Path))
	}
	if err != nil {
		p.Err = fmt.Errorf("%s: %w", l.place(), err)
	}
	return p
}
