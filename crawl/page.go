// Package crawl takes pages out of files, folders, JSON Lines and WARC, and
// turns them into result rows on all cores.
//
// Every input yields exactly one [Page]. One that cannot be read carries its
// error, one that is no web page says why it is skipped, and the rest go on.
package crawl

import (
	"bytes"
	"errors"
	"io"
	"os"

	"github.com/pageclass/pageclass/internal/limit"
	"github.com/pageclass/pageclass/pageclass"
)

// Page is one input.
//
// A page from a file of its own can be opened at any time. One from a WARC record can be opened once.
// One of over 2 MiB in a WARC, a stream or a row must also be read before the loop over the pages goes
// on, and so must a page with a zstd body, whatever its size. [Map] sees to both.
// Reading a page outside its lifetime gives an error.
type Page struct {
	// ID is a file's path, a JSON row's id or a WARC record's id.
	ID string
	pageclass.Page
	Notes Notes
	// Kept has the fields of its JSON row that [Reader.Keep] names.
	Kept  Fields
	Place Place

	// Err says why the input cannot be read, and where it is.
	Err error
	// Skipped says why the input is not to be classified, such as "redirect".
	Skipped string

	original original
	open     func() (io.ReadCloser, error)
	// openNamed opens the file that a JSON row names, and is nil for any other page.
	openNamed func() (*os.File, error)
	// bulky pages are too large to queue, and may be read straight from their source.
	bulky bool
	// isText is for a page that came decoded, so that no charset applies to it.
	isText bool
	lease  *lease // nil if the page can be opened again and again
}

// maxQueued is the size of the largest page that waits in memory for a worker.
const maxQueued = 2 << 20

// Notes are what a labelled row says of itself. They serve training and evaluation, never classification.
type Notes struct {
	Label string
	Site  string
	Lang  string
	Kind  string
	// Set names a group of rows that an evaluation reports on by itself.
	Set string
	// Borderline marks a row on which a careful reader could choose another label.
	Borderline bool
	// File is the name of the JSON Lines input that has the row.
	File string
}

// Open returns the page's HTML, decompressed. It fails outside the lifetime that [Page] describes.
func (p Page) Open() (io.ReadCloser, error) {
	switch {
	case p.Err != nil:
		return nil, p.Err
	case p.open == nil:
		return nil, errors.New("the input has no page")
	case p.lease != nil:
		return p.lease.open(p)
	}
	return p.open()
}

// Load is Open and a copy of the page to w. It fails for a page of more than maxSize bytes.
func (p Page) Load(w io.Writer, maxSize int64) error {
	body, err := p.Open()
	if err != nil {
		return err
	}
	limited := limit.NewReader(body, "page", maxSize)
	_, err = io.Copy(w, &limited)
	return errors.Join(err, body.Close())
}

// Hold returns the page in a form that can be opened again and again, which may take it into
// memory. If that fails, as it does past maxSize bytes, the page that is returned has the error.
func (p Page) Hold(maxSize int64) Page {
	if p.lease == nil || p.open == nil || p.Err != nil {
		return p
	}
	var content bytes.Buffer
	p.Err = p.Load(&content, maxSize)
	p.lease = nil
	p.open = func() (io.ReadCloser, error) { return &body{Reader: bytes.NewReader(content.Bytes())}, nil }
	return p
}

// NamesFile reports whether the page is a JSON row whose "path" leads to the file.
func (p Page) NamesFile(file os.FileInfo) bool {
	if p.openNamed == nil {
		return false
	}
	f, err := p.openNamed()
	if err != nil {
		return false
	}
	defer f.Close()
	info, err := f.Stat()
	return err == nil && os.SameFile(info, file)
}
