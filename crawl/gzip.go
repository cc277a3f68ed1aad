package crawl

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/klauspost/compress/gzip"
)

const gzipMagic = "\x1F\x8B"

// unzipper is the state of one gunzipped stream, which is worth reusing.
type unzipper struct {
	source *bufio.Reader
	gzip   gzip.Reader
}

var unzippers = sync.Pool{New: func() any { return &unzipper{source: bufio.NewReaderSize(nil, bufferSize)} }}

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

// gunzipped returns r, decompressed if it is gzip.
func gunzipped(r io.Reader) (io.ReadCloser, error) {
	u := unzippers.Get().(*unzipper)
	u.source.Reset(r)
	b := &body{Reader: u.source, close: func() error {
		u.source.Reset(nil)
		unzippers.Put(u)
		return nil
	}}
	start, err := u.source.Peek(len(gzipMagic))
	if string(start) == gzipMagic {
		b.Reader = labelErrors("gzip", &u.gzip)
		if err = u.gzip.Reset(u.source); err != nil {
			err = fmt.Errorf("gzip: %w", err)
		}
	} else if errors.Is(err, io.EOF) {
		err = nil
	}
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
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

func fileOpener(path string) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		content, err := gunzipped(f)
		if err != nil {
			return nil, errors.Join(err, f.Close())
		}
		return &body{Reader: content, close: func() error { return errors.Join(content.Close(), f.Close()) }}, nil
	}
}
