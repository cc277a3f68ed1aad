package crawl

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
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
		content, err := decompressed(in)
		if err != nil {
			yield(line{file: name, number: 1, err: err})
			return
		}
		defer content.Close()
		text := lineReader{in: asUTF8(content), maxSize: cmp.Or(r.MaxLineSize, DefaultMaxLineSize)}
		for number := 1; err == nil; number++ {
			l := line{file: name, number: number}
			var size int
			switch size, err = text.next(); {
			case err != nil && !errors.Is(err, io.EOF):
				l.err = err
			case size > text.maxSize:
				l.err = limit.Error("line", int64(text.maxSize))
			default:
				l.text = bytes.TrimSpace(bytes.TrimPrefix(text.line, []byte("\uFEFF")))
			}
			if (l.err != nil || len(l.text) > 0) && !yield(l) {
				return
			}
		}
	}
}

// lineReader reads lines that end in LF, CRLF or CR, and never waits to see which.
type lineReader struct {
	in      *bufio.Reader
	maxSize int
	line    []byte
	afterCR bool
}

// next reads a line, keeps it unless it is longer than maxSize, and returns its size.
func (r *lineReader) next() (size int, err error) {
	r.line = r.line[:0]
	for {
		if _, err := r.in.Peek(1); err != nil {
			return size, err
		}
		arrived, _ := r.in.Peek(r.in.Buffered()) // neither this nor Discard can fail within the buffer
		part, _, _ := bytes.Cut(arrived, []byte("\n"))
		part, _, endsInCR := bytes.Cut(part, []byte("\r"))
		restOfCRLF := r.afterCR && arrived[0] == '\n'
		r.afterCR = endsInCR
		if size += len(part); size <= r.maxSize {
			if size > cap(r.line) { // append's small steps would leave several times the line as garbage
				r.line = append(make([]byte, 0, min(4*size, r.maxSize)), r.line...)
			}
			r.line = append(r.line, part...)
		}
		_, _ = r.in.Discard(min(len(part)+1, len(arrived)))
		if len(part) < len(arrived) && !restOfCRLF {
			return size, nil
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

// optional is a string in a field that other programs use too, where a value of another type is ignored.
type optional string

func (o *optional) UnmarshalJSON(b []byte) error {
	if b[0] != '"' {
		return nil
	}
	return json.Unmarshal(b, (*string)(o))
}

// notesRow is the part of a row that only training reads, so nothing in it may fail the row.
type notesRow struct {
	Label      note `json:"label"`
	Site       note `json:"site"`
	Lang       note `json:"lang"`
	Kind       note `json:"kind"`
	Set        note `json:"set"`
	Borderline note `json:"borderline"`
}

type note string

func (n *note) UnmarshalJSON(b []byte) error {
	if (*scalar)(n).UnmarshalJSON(b) != nil {
		*n = note(b)
	}
	return nil
}

func (n notesRow) notes(file string) Notes {
	return Notes{
		Label: clipped(n.Label), Site: clipped(n.Site), Lang: clipped(n.Lang), Kind: clipped(n.Kind),
		Set: clipped(n.Set), Borderline: n.Borderline == "true", File: file,
	}
}

// decode reads the line into row. Fields that it could read are set even if it fails.
func decode[Row any](l line, row *Row) error {
	if l.err != nil {
		return l.err
	}
	if l.text[0] != '{' {
		return errors.New("the line is not a JSON object: JSON Lines has one whole object on each line, and no array around them")
	}
	rest, err := json.Parse(l.text, row, json.DontCopyRawMessage|json.DontMatchCaseInsensitiveStructFields)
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
