package crawl

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/segmentio/encoding/json"
)

// pageRow is a row of JSON Lines that gives a page.
type pageRow struct {
	ID          scalar          `json:"id"`
	URL         string          `json:"url"`
	ContentType string          `json:"content_type"`
	HTML        json.RawMessage `json:"html"` // left for a worker to unquote
	Body        json.RawMessage `json:"body"` // and to decode
	Path        string          `json:"path"`
	notesRow
}

// inputRow is how a page is written so that it can be read again with nothing else at hand.
type inputRow struct {
	ID          string `json:"id"`
	URL         string `json:"url,omitempty"`
	ContentType string `json:"content_type,omitempty"`
	Body        []byte `json:"body"`
}

func isGiven(field json.RawMessage) bool { return len(field) > 0 && string(field) != "null" }

// check fails unless the row gives its page in exactly one way.
func (row pageRow) check() error {
	var given []string
	for _, field := range []struct {
		name  string
		value json.RawMessage
	}{{"html", row.HTML}, {"body", row.Body}} {
		if !isGiven(field.value) {
			continue
		}
		if field.value[0] != '"' {
			return fmt.Errorf("field %q has the wrong type", field.name)
		}
		given = append(given, field.name)
	}
	if row.Path != "" {
		given = append(given, "path")
	}
	switch len(given) {
	case 0:
		return errors.New(`the row has neither "html", "body" nor "path"`)
	case 1:
		return nil
	}
	return fmt.Errorf("the row has both %q and %q", given[0], given[1])
}

// hasMarkupInBody tells a page from the "body" that other JSON has too.
func (row pageRow) hasMarkupInBody() bool {
	if !isGiven(row.Body) || row.check() != nil {
		return false
	}
	h, err := readHead(decodeBase64(row.Body))
	return err == nil && h.startsWith("<")
}

func (r Reader) readJSONL(name string, in io.Reader, yield func(Page) bool) bool {
	for l := range r.lines(name, in) {
		if !yield(r.pageOfLine(l)) {
			return false
		}
	}
	return true
}

func (r Reader) pageOfLine(l line) Page {
	bulky := len(l.text) > maxQueued
	if !bulky {
		l.text = bytes.Clone(l.text) // the page outlives the line
	}
	var row pageRow
	err := decode(l, &row)
	if err == nil {
		err = row.check()
	}
	p := Page{ID: cmp.Or(clipped(row.ID), l.place()), Notes: row.notes(l.file), Kept: l.fields(r.Keep), bulky: bulky}
	p.URL, p.ContentType = row.URL, row.ContentType
	if r.Originals {
		p.original = original{format: JSONL, content: l.text, path: row.Path}
	}
	switch html, encoded := row.HTML, row.Body; {
	case err != nil:
		p.Err = fmt.Errorf("%s: %w", l.place(), err)
	case isGiven(html):
		// JSON is text already, whatever the page's header or <meta> said of its bytes.
		p.ContentType, p.isText = "text/html; charset=utf-8", true
		p.open = func() (io.ReadCloser, error) { return io.NopCloser(unquote(html)), nil }
	case isGiven(encoded):
		place := l.place()
		p.open = func() (io.ReadCloser, error) {
			content, err := streamedPage(place, decodeBase64(encoded)).Open()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", place, err)
			}
			return content, nil
		}
	default:
		file, path := l.file, row.Path
		p.openNamed = func() (*os.File, error) { return r.openNamed(file, path) }
		p.open = fileOpener(p.openNamed)
	}
	return p
}

func unquote(quoted json.RawMessage) io.Reader { return &unquoter{rest: quoted[1 : len(quoted)-1]} }

func decodeBase64(quoted json.RawMessage) io.Reader {
	content := base64.NewDecoder(base64.StdEncoding, unquote(quoted))
	return readerFunc(func(p []byte) (int, error) {
		n, err := content.Read(p)
		if err != nil && !errors.Is(err, io.EOF) { // its offset is within a buffer, and would mislead
			err = errors.New(`field "body" is not standard, padded base64: give a page that is text as "html"`)
		}
		return n, err
	})
}
