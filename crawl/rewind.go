package crawl

import (
	"bytes"
	"io"
	"slices"

	"github.com/pageclass/pageclass/internal/limit"
)

// maxRewind is how far back a stream that cannot seek can go. A cut record runs
// on into those that follow, and they are read again from here.
const maxRewind = 8 << 20

// window gives the bytes of a stream by their offset: any of a file's, and the recent ones of a pipe's.
type window struct {
	source io.Reader
	seeker io.Seeker // nil if the source cannot seek
	err    error     // what the source gave after held

	held       []byte
	start      int64 // the offset of held
	neededFrom int64 // what lies before this offset may be dropped
}

func newWindow(source io.Reader) *window {
	w := &window{source: source}
	if seeker, ok := source.(io.Seeker); ok {
		if _, err := seeker.Seek(0, io.SeekCurrent); err == nil { // a pipe is an *os.File too
			w.seeker = seeker
		}
	}
	return w
}

func (w *window) end() int64 { return w.start + int64(len(w.held)) }

// failure returns the source's error, unless that is its plain end.
func (w *window) failure() error {
	if w.err == io.EOF { //nolint:errorlint // a wrapped EOF is a failure
		return nil
	}
	return w.err
}

// from returns the bytes at hand from offset on, valid until the next call.
// It waits for atLeast bytes, and returns fewer only where the stream ends.
func (w *window) from(offset int64, atLeast int) []byte {
	if w.seeker != nil && w.failure() == nil && (offset < w.start || offset > w.end()+maxQueued) {
		if _, err := w.seeker.Seek(offset-w.end(), io.SeekCurrent); err != nil {
			return nil // no file is that long
		}
		w.held, w.start, w.err = w.held[:0], offset, nil
	}
	for w.end() < offset+int64(atLeast) && w.err == nil {
		w.fill()
	}
	if offset < w.start || offset > w.end() {
		return nil
	}
	return w.held[offset-w.start:]
}

// fill reads from the source once.
func (w *window) fill() {
	// Dropping only when half can go keeps the copying linear.
	const slack = 2 * maxHeaderSize // for the header before a block of maxRewind bytes, and what is read past it
	size := int64(len(w.held))
	if stale := min(max(w.neededFrom-w.start, size-maxRewind-slack), size); 2*stale > size {
		w.held, w.start = append(w.held[:0], w.held[stale:]...), w.start+stale
	}
	const firstRead = 4 << 10 // small, since a seek may be for a few bytes
	size, step := int64(len(w.held)), min(firstRead+len(w.held), bufferSize)
	if cap(w.held)-len(w.held) < step {
		w.held = slices.Grow(w.held, step+len(w.held)) // append's small steps would leave much garbage
	}
	var n int
	n, w.err = w.source.Read(w.held[size : size+int64(step)])
	w.held = w.held[:size+int64(n)]
}

// earliest returns offset, or the first one after it that can still be read.
func (w *window) earliest(offset int64) int64 {
	if w.seeker != nil {
		return offset
	}
	return max(offset, w.start)
}

func (w *window) hasPrefix(offset int64, prefix string) bool {
	return bytes.HasPrefix(w.from(offset, len(prefix)), []byte(prefix))
}

// find moves on to the first byte, from offset on, that is wanted. It returns false at the end of the stream.
func (w *window) find(offset int64, wanted func(offset int64, c byte) bool) (int64, bool) {
	for ; ; offset++ {
		offset = w.earliest(offset)
		w.neededFrom = offset
		ahead := w.from(offset, 1)
		if len(ahead) == 0 || wanted(offset, ahead[0]) {
			return offset, len(ahead) > 0
		}
	}
}

// cursor reads a window from one offset up to another.
type cursor struct {
	window  *window
	at, end int64
}

// ahead returns the bytes at hand, and an error if they are fewer than atLeast.
func (c *cursor) ahead(atLeast int) ([]byte, error) {
	left := c.end - c.at
	ahead := c.window.from(c.at, int(min(int64(atLeast), left)))
	ahead = ahead[:min(int64(len(ahead)), left)]
	if len(ahead) >= atLeast {
		return ahead, nil
	}
	if err := c.window.failure(); err != nil {
		return ahead, err
	}
	return ahead, io.EOF
}

func (c *cursor) Read(p []byte) (int, error) {
	ahead, err := c.ahead(1)
	n := copy(p, ahead)
	c.at += int64(n)
	return n, err
}

// headerLine returns the next line with its line end, valid until the next call.
func (c *cursor) headerLine(maxSize int) ([]byte, error) {
	for searched := 0; searched < maxSize; {
		ahead, err := c.ahead(searched + 1)
		if err != nil {
			return nil, err
		}
		ahead = ahead[:min(len(ahead), maxSize)]
		if i := bytes.IndexByte(ahead[searched:], '\n'); i >= 0 {
			c.at += int64(searched + i + 1)
			return ahead[:searched+i+1], nil
		}
		searched = len(ahead)
	}
	return nil, limit.Error("header", maxHeaderSize)
}
