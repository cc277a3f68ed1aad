package crawl

// The framing of WARC is read here and not by a library. Those that exist spool each record to
// memory or disk whatever its size, and lose the record that follows a cut gzip member.

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/klauspost/compress/gzip"
)

const warcMagic = "WARC/"

// warcReader reads a WARC file, in which each gzip member, if it has any, holds whole records.
type warcReader struct {
	name  string
	yield func(Page) bool

	file       *rewinder
	member     *rewinder // the content of the current gzip member
	gzip       gzip.Reader
	compressed bool
	offset     int64 // in the file, of the current member or plain record
	stopped    bool
}

func readWARC(name string, in io.Reader, yield func(Page) bool) bool {
	w := &warcReader{name: name, yield: yield, file: newRewinder(), member: newRewinder()}
	w.file.reset(in)
	for !w.stopped && skipLineEnds(w.file) == nil {
		w.offset = w.file.mark()
		if hasPrefix(w.file.Reader, gzipMagic) {
			w.compressed = true
			w.readMember()
		} else {
			w.readRecord(w.file)
		}
	}
	if err := w.file.tape.err; !w.stopped && !errors.Is(err, io.EOF) {
		w.emit(w.failed(Page{}, err))
	}
	return !w.stopped
}

func (w *warcReader) emit(p Page) { w.stopped = w.stopped || !w.yield(p) }

func (w *warcReader) place() string { return fmt.Sprintf("%s@%d", w.name, w.offset) }

// failed returns p as an error row that says where the damage is.
func (w *warcReader) failed(p Page, err error) Page {
	return Page{ID: cmp.Or(p.ID, w.place()), Page: p.Page, Err: w.located(err)}
}

func (w *warcReader) located(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%s, byte %d: the record is cut short", w.name, w.offset)
	}
	return fmt.Errorf("%s, byte %d: %w", w.name, w.offset, err)
}

func (w *warcReader) readMember() {
	err := w.gzip.Reset(w.file.Reader)
	w.gzip.Multistream(false)
	w.member.reset(&w.gzip)
	for err == nil && !w.stopped {
		if err = skipLineEnds(w.member); err != nil {
			break
		}
		if intact := w.readRecord(w.member); !intact && w.member.tape.err != nil && !errors.Is(w.member.tape.err, io.EOF) {
			w.resume(w.file) // the record's row has reported the member
			return
		}
	}
	if err != nil && (!errors.Is(err, io.EOF) || w.member.tape.err == nil) {
		w.emit(w.failed(Page{}, err))
		w.resume(w.file)
	}
}

// readRecord gives exactly one page for the record at the start of r. After a damaged one, it moves on to the next.
func (w *warcReader) readRecord(r *rewinder) (intact bool) {
	r.mark()
	p, block, err := w.openRecord(r)
	if err == nil && p.bulky {
		// Whoever reads the page meets any damage, and so reports it.
		w.emit(p)
		if w.stopped || block.finish() == nil {
			return true
		}
		w.resume(r)
		return false
	}
	if err == nil {
		err = block.finish()
	}
	if err != nil {
		p = w.failed(p, err)
		w.resume(r)
	}
	w.emit(p)
	return err == nil
}

func (w *warcReader) openRecord(r *rewinder) (p Page, b *block, err error) {
	if start, err := r.Peek(len(warcMagic)); string(start) != warcMagic {
		return p, nil, cmp.Or(err, errors.New("no WARC record starts here"))
	}
	h, err := readHeader(r.Reader)
	p.ID, p.URL = cmp.Or(h.recordID, w.place()), h.targetURI()
	if err != nil {
		return p, nil, err
	}
	size, err := strconv.ParseInt(h.contentLength, 10, 64)
	if err != nil || size < 0 {
		return p, nil, errors.New("the record has no valid Content-Length")
	}
	b = &block{source: r, left: size, locate: w.located, inMember: r == w.member}
	if p.Skipped = h.whyNoPage(); p.Skipped != "" {
		return p, b, nil
	}
	content := io.Reader(b)
	if size <= maxQueued {
		whole := make([]byte, size)
		if _, err := io.ReadFull(r, whole); err != nil {
			return p, nil, err
		}
		b.left, content = 0, bytes.NewReader(whole)
	}
	if err := p.readResponse(h, content); err != nil {
		p.Err = w.located(err)
	}
	p.bulky = size > maxQueued && p.open != nil
	return p, b, nil
}

// block is the content of a record. It ends without error only if the record is whole.
type block struct {
	source *rewinder
	left   int64
	locate func(error) error
	err    error
	done   bool
	// inMember is for a record in a gzip member, where anything else after it is damage to the member, and so to the record.
	inMember bool
}

func (b *block) Read(p []byte) (n int, err error) {
	if b.left > 0 && b.err == nil {
		n, b.err = b.source.Read(p[:min(int64(len(p)), b.left)])
		b.left -= int64(n)
		return n, nil
	}
	if err := b.finish(); err != nil {
		return 0, b.locate(err)
	}
	return 0, io.EOF
}

// finish passes over what is left and checks that the next record, or the end, comes next.
// Reaching the end of a gzip member also checks its checksum.
func (b *block) finish() error {
	if b.err == nil && b.left > 0 {
		_, b.err = io.CopyN(io.Discard, b.source, b.left)
		b.left = 0
	}
	if b.err != nil || b.done {
		return b.err
	}
	const recordEnd = "\r\n\r\n"
	ended := hasPrefix(b.source.Reader, recordEnd) // some writers put fewer line ends, which does if a record follows
	switch err := skipLineEnds(b.source); {
	case errors.Is(err, io.EOF):
	case err != nil:
		b.err = err
	case !startsRecord(b.source) && (!ended || b.inMember):
		b.err = errors.New("the record does not end where its Content-Length says")
	}
	b.done = true
	return b.err
}

func skipLineEnds(r *rewinder) error {
	for {
		c, err := r.ReadByte()
		if err != nil {
			return err
		}
		if c != '\r' && c != '\n' {
			return r.UnreadByte()
		}
	}
}

// resume goes back to just after the mark, and from there on to the next record or the end.
func (w *warcReader) resume(r *rewinder) {
	inFile := r == w.file
	for r.rewind(); ; {
		r.mark()
		ahead, _ := r.Peek(1)
		switch {
		case len(ahead) == 0,
			ahead[0] == warcMagic[0] && (!inFile || !w.compressed) && startsRecord(r),
			ahead[0] == gzipMagic[0] && inFile && w.startsMember():
			return
		}
		_, _ = r.Discard(1) // cannot fail after the Peek
	}
}

func startsRecord(r *rewinder) bool {
	return hasPrefix(r.Reader, "WARC/1.0\r\n") || hasPrefix(r.Reader, "WARC/1.1\r\n")
}

// startsMember tells a member from bytes that only look like the start of one.
func (w *warcReader) startsMember() bool {
	if !hasPrefix(w.file.Reader, gzipMagic+"\x08") {
		return false
	}
	const enough = 2 << 10 // for the gzip header, the first Huffman tables and a few symbols
	start, _ := w.file.Peek(enough)
	if w.gzip.Reset(bytes.NewReader(start)) != nil {
		return false
	}
	var magic [len(warcMagic)]byte
	_, err := io.ReadFull(&w.gzip, magic[:])
	return err == nil && string(magic[:]) == warcMagic
}
