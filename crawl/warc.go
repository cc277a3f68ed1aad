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
)

const (
	warcMagic   = "WARC/"
	warcVersion = warcMagic + `\d\.\d\d?\r?\n`
)

// recordStart asks for a field after the version, so that a run of version lines is one damage.
var recordStart = patternOf(`^` + warcVersion + `[\w-]+:`)

var (
	errNoRecord    = errors.New("no WARC record starts here")
	errWrongLength = errors.New("the record does not end where its Content-Length says")
)

// warcReader reads a WARC file: plain records, gzip members and zstd frames.
type warcReader struct {
	name      string
	yield     func(Page) bool
	stopped   bool
	originals bool

	file    *window
	members *members
	content *window // of the current run of members

	// After damage, only what the file is known to hold is sought, and not an archive that a record stores.
	plain, compressed bool
}

func (r Reader) readWARC(name string, in io.Reader, yield func(Page) bool) bool {
	w := &warcReader{name: name, originals: r.Originals, yield: yield, file: newWindow(in), content: &window{}}
	w.members = newMembers(w.file)
	defer w.members.close()
	at, more := w.file.find(0, isNoLineEnd)
	for more && !w.stopped {
		if w.members.startAt(at) {
			at = w.readMembers(at)
		} else {
			at = w.readPlain(at)
		}
		if !w.stopped {
			at, more = w.file.find(at, isNoLineEnd)
		}
	}
	if err := w.file.failure(); err != nil {
		w.emit(record{in: w.file, name: name, offset: at}.failed(Page{}, err))
	}
	return !w.stopped
}

func isNoLineEnd(_ int64, c byte) bool { return c != '\r' && c != '\n' }

func (w *warcReader) emit(p Page) { w.stopped = w.stopped || !w.yield(p) }

// readPlain reads the record at an offset of the file, and returns where to go on.
func (w *warcReader) readPlain(at int64) int64 {
	next, intact := w.readRecord(record{in: w.file, name: w.name, offset: at, start: at})
	if intact {
		w.plain, w.compressed = true, false
		return next
	}
	return w.resume(next)
}

// readMembers reads the run of members at an offset of the file, and returns where to go on.
func (w *warcReader) readMembers(offset int64) int64 {
	w.plain, w.compressed = false, true
	m, content := w.members, w.content
	*content = window{source: m, held: content.held[:0]}
	// A run that was found after damage may start inside a record that has had its error row.
	intact := !m.foundAfterDamage(offset)
	m.startRun(offset)
	var at int64
	for !w.stopped {
		wanted := isNoLineEnd
		if !intact {
			wanted = content.startsRecord
		}
		start, more := content.find(at, wanted)
		if !more {
			break
		}
		at, intact = w.readRecord(record{in: content, members: m, name: w.name, offset: offset, start: start})
	}
	err := content.failure()
	if err == nil {
		return m.next()
	}
	if intact {
		w.emit(record{in: content, name: w.name, offset: m.offset}.failed(Page{}, err))
	}
	return w.resume(m.afterDamage())
}

// resume returns the offset of the next record or member after damage, or that of the file's end.
func (w *warcReader) resume(from int64) int64 {
	if w.stopped {
		return from
	}
	at, _ := w.file.find(from, func(at int64, c byte) bool {
		return !w.compressed && w.file.startsRecord(at, c) || !w.plain && w.members.canResumeAt(at, c)
	})
	return at
}

func (w *window) startsRecord(at int64, c byte) bool {
	if c != warcMagic[0] || !w.hasPrefix(at, warcMagic) {
		return false
	}
	const enough = 64 // for the version and a field's name, and less than any record
	start := w.from(at, enough)
	return recordStart().Match(start[:min(len(start), enough)])
}

// readRecord gives exactly one page. It returns the record's end or, if it is damaged, from where to seek the next.
func (w *warcReader) readRecord(r record) (next int64, intact bool) {
	h, err := r.readHeader()
	p := Page{ID: cmp.Or(h.recordID, r.place())}
	p.URL = h.targetURI()
	// Checking first costs a damaged record no more than its header, whatever length it claims.
	checkFirst := r.in.seeker != nil || r.in.err != nil || r.block.end-r.block.at <= maxRewind
	if err == nil && checkFirst {
		err = r.checkEnd()
	}
	if err != nil {
		w.emit(r.failed(p, err))
		return r.block.at, false
	}
	r.readPage(&p, h)
	p.original.format = WARC
	if checkFirst && p.open != nil {
		if p.Place = r.stored(); w.originals {
			p.original = r.original(p.Place)
		}
	}
	if checkFirst {
		w.emit(p)
		return r.block.end, true
	}
	if p.open != nil { // whoever reads the page meets any damage, and so reports it
		if w.emit(p); w.stopped {
			return r.block.end, true
		}
	}
	if err = r.checkEnd(); p.open == nil {
		w.emit(r.failed(p, err))
	}
	if err != nil {
		return r.resumePoint(), false
	}
	return r.block.end, true
}

// record is the place of a WARC record.
type record struct {
	in      *window
	members *members // the source of in, if the record is compressed
	name    string
	offset  int64  // in the file, of the record or of the run of members that holds it
	start   int64  // in in
	block   cursor // the content, or where a damaged header broke off
}

func (r record) place() string {
	if r.members != nil && r.start > 0 {
		return fmt.Sprintf("%s@%d+%d", r.name, r.offset, r.start)
	}
	return fmt.Sprintf("%s@%d", r.name, r.offset)
}

// failed returns p as an error row that says where the damage is, or as it is if there is none.
func (r record) failed(p Page, err error) Page {
	if err == nil {
		return p
	}
	return Page{ID: cmp.Or(p.ID, r.place()), Page: p.Page, Err: r.located(err)}
}

func (r record) located(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the record is cut short")
	}
	if r.members != nil && r.start > 0 {
		return fmt.Errorf("%s, byte %d: after %d decompressed bytes: %w", r.name, r.offset, r.start, err)
	}
	return fmt.Errorf("%s, byte %d: %w", r.name, r.offset, err)
}

// readHeader reads the WARC header and sets the block.
func (r *record) readHeader() (header, error) {
	r.block = cursor{window: r.in, at: r.start, end: noEnd}
	if !r.in.hasPrefix(r.start, warcMagic) {
		r.block.at++
		return header{}, errNoRecord
	}
	h, err := readHeader(&r.block)
	if err != nil {
		r.block.at = max(r.block.at, r.start+1)
		return h, err
	}
	size, err := strconv.ParseInt(h.contentLength, 10, 64)
	if err != nil || size < 0 || size > noEnd {
		return h, errors.New("the record has no valid Content-Length")
	}
	r.block.end = r.block.at + size
	return h, nil
}

// noEnd is past the end of any stream, and safe to add to.
const noEnd = 1 << 60

// resumePoint returns from where to seek the next record if this one ends wrongly. Where it was too long to
// check before it was read, going back at most half as far keeps the time linear.
func (r record) resumePoint() int64 {
	if r.in.seeker != nil || r.block.end-r.block.at <= maxRewind || r.in.err != nil {
		return r.in.earliest(r.block.at)
	}
	return max(r.block.at, r.in.end()-maxRewind/2)
}

// checkEnd returns an error unless the record ends where it says, and names any records that this loses.
func (r record) checkEnd() error {
	err := r.endError()
	if err == nil {
		return nil
	}
	if lost := r.resumePoint() - r.block.at; lost > 0 {
		return fmt.Errorf("the record is cut or damaged, and any records in the %d bytes after its header are lost: "+
			"only an uncompressed file on disk can be read again from that far back", lost)
	}
	return err
}

// endError waits for nothing after the record's closing blank line, but heeds what has arrived.
func (r record) endError() error {
	const enough = 16 // for some line ends and the magic
	tail := cursor{window: r.in, at: r.block.end - 1, end: r.block.end + enough}
	after, err := tail.ahead(1) // with the last byte of the record, to know that it is there
	if err != nil {
		return err
	}
	for err == nil && !isBlankLine(after[1:]) {
		after, err = tail.ahead(len(after) + 1)
	}
	if len(bytes.TrimLeft(after[1:], "\r\n")) == 0 && r.in.err == nil && r.moreIsAtHand() {
		r.in.fill() // at the end of a member, this checks its checksum
		after, _ = tail.ahead(1)
	}
	next := bytes.TrimLeft(after[1:], "\r\n")
	switch common := min(len(next), len(warcMagic)); {
	case common == 0:
		if r.members == nil {
			return nil
		}
		return r.in.failure()
	case string(next[:common]) == warcMagic[:common]:
		return nil // some writers put fewer line ends, which does if a record follows
	case !isBlankLine(after[1:]) || r.holdsRecord():
		return errWrongLength
	case r.members != nil: // stray bytes after the record may come of damage to its member
		r.in.from(r.block.end, bufferSize)
		return r.in.failure()
	}
	return nil
}

func isBlankLine(b []byte) bool {
	return bytes.HasPrefix(b, []byte("\r\n\r\n")) || bytes.HasPrefix(b, []byte("\n\n"))
}

func (r record) moreIsAtHand() bool {
	return r.in.seeker != nil || r.members != nil && r.members.moreIsAtHand()
}

// holdsRecord tells a cut record whose length happens to end at a blank line of a later one.
func (r record) holdsRecord() bool {
	for at := r.in.earliest(r.block.at); at < r.block.end; at++ {
		if ahead := r.in.from(at, 1); len(ahead) == 0 || r.in.startsRecord(at, ahead[0]) {
			return true
		}
	}
	return false
}
