package crawl

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const gzipMagic = "\x1F\x8B"

// maxFileWindow is the most that the zstd command unpacks without being asked to.
const maxFileWindow = 128 << 20

func isGzip(start []byte) bool { return bytes.HasPrefix(start, []byte(gzipMagic)) }

func isZstd(start []byte) bool {
	var frame zstd.Header
	return len(start) >= 4 && !errors.Is(frame.Decode(start), zstd.ErrMagicMismatch)
}

func isCompressed(start []byte) bool { return isGzip(start) || isZstd(start) }

// body is a stream with what must be done when it is closed.
type body struct {
	io.Reader
	close func() error
}

func (b *body) Close() error {
	closeOnce := b.close
	b.Reader, b.close = readerFunc(func([]byte) (int, error) { return 0, os.ErrClosed }), nil
	if closeOnce == nil {
		return nil
	}
	return closeOnce()
}

// unzipper reads gzip members, and is worth reusing. Unlike a gzip.Reader,
// it hands over the end of one member before it waits for the next.
type unzipper struct {
	source *bufio.Reader
	member gzip.Reader
	inside bool
	err    error
}

var unzippers = sync.Pool{New: func() any { return &unzipper{source: bufio.NewReaderSize(nil, bufferSize)} }}

func (u *unzipper) Read(p []byte) (n int, _ error) {
	for n == 0 && len(p) > 0 && u.err == nil {
		if !u.inside {
			u.err, u.inside = u.member.Reset(u.source), true
			u.member.Multistream(false)
		} else if n, u.err = u.member.Read(p); errors.Is(u.err, io.EOF) {
			u.err, u.inside = nil, false
		}
	}
	return n, u.err
}

// Close gives u back for reuse.
func (u *unzipper) Close() error {
	u.source.Reset(nil)
	unzippers.Put(u)
	return nil
}

// decompressed returns r, unpacked if it is gzip or zstd.
func decompressed(r io.Reader) (*body, error) {
	u := unzippers.Get().(*unzipper)
	u.source.Reset(r)
	u.inside, u.err = false, nil
	start, err := u.source.Peek(1)
	if err == nil && start[0] != '{' { // a whole row may be shorter than a magic number
		start, err = u.source.Peek(4)
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, errors.Join(err, u.Close())
	case isGzip(start):
		return &body{labelErrors("gzip", u), u.Close}, nil
	case isZstd(start):
		frames, err := zstd.NewReader(u.source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxFileWindow))
		if err != nil {
			return nil, errors.Join(err, u.Close())
		}
		return &body{labelErrors("zstd", frames), func() error { frames.Close(); return u.Close() }}, nil
	}
	return &body{u.source, u.Close}, nil
}

// labelErrors says which layer of a stream failed, which "unexpected EOF" alone does not.
func labelErrors(layer string, r io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		if err != nil && !errors.Is(err, io.EOF) {
			err = fmt.Errorf("reading %s: %w", layer, err)
		}
		return n, err
	})
}
