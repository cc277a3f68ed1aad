package crawl

import (
	"bufio"
	"io"
)

// maxRewind is how far back a stream can go. A cut record runs on into those that
// follow by about its own size at most, and they are read again from here.
const maxRewind = 4 << 20

// rewinder is a buffered reader that can go back to a mark, even on a pipe.
type rewinder struct {
	*bufio.Reader
	tape tape
}

// tape replays and records a stream.
type tape struct {
	source   io.Reader
	err      error
	recorded []byte
	start    int64 // the offset of recorded
	next     int   // in recorded
	mark     int64 // nothing before this offset is needed again
}

func newRewinder() *rewinder {
	r := &rewinder{}
	r.Reader = bufio.NewReaderSize(&r.tape, bufferSize)
	return r
}

func (r *rewinder) reset(source io.Reader) {
	r.tape = tape{source: source, recorded: r.tape.recorded[:0]}
	r.Reset(&r.tape)
}

// mark marks the place of the next byte and returns its offset.
func (r *rewinder) mark() int64 {
	r.tape.mark = r.tape.start + int64(r.tape.next-r.Buffered())
	return r.tape.mark
}

// rewind goes back to the byte after the mark, or as near to it as maxRewind allows.
func (r *rewinder) rewind() {
	t := &r.tape
	t.next = int(min(max(t.mark+1-t.start, 0), int64(len(t.recorded))))
	r.Reset(t)
}

func (t *tape) Read(p []byte) (int, error) {
	if t.next < len(t.recorded) {
		n := copy(p, t.recorded[t.next:])
		t.next += n
		return n, nil
	}
	if t.err != nil {
		return 0, t.err
	}
	// Dropping only when half can go keeps the copying linear.
	if stale := int(max(t.mark-t.start, int64(len(t.recorded)-maxRewind))); 2*stale > len(t.recorded) {
		t.recorded, t.start = append(t.recorded[:0], t.recorded[stale:]...), t.start+int64(stale)
	}
	var n int
	n, t.err = t.source.Read(p)
	if size := len(t.recorded) + n; size > cap(t.recorded) { // append's small steps would leave much garbage
		t.recorded = append(make([]byte, 0, max(size, min(4*size, 2*maxRewind+bufferSize))), t.recorded...)
	}
	t.recorded = append(t.recorded, p[:n]...)
	if t.next = len(t.recorded); n > 0 {
		return n, nil
	}
	return 0, t.err
}
