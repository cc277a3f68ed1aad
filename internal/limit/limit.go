// Package limit refuses input that is too large, with an error that names the limit.
package limit

import (
	"errors"
	"fmt"
	"io"
)

// The default limits of all that reads pages, in bytes.
const (
	DefaultPageSize = 64 << 20
	DefaultURLSize  = 64 << 10
)

// ErrExceeded is wrapped by every error of this package.
var ErrExceeded = errors.New("larger than the limit")

// Error says that the named thing has more than size bytes.
func Error(what string, size int64) error {
	unit := "bytes"
	for _, larger := range []string{"KiB", "MiB", "GiB"} {
		if size == 0 || size%1024 != 0 {
			break
		}
		size, unit = size/1024, larger
	}
	return fmt.Errorf("%s is %w of %d %s", what, ErrExceeded, size, unit)
}

// Reader is like [io.LimitedReader], but fails where that would end the input early.
type Reader struct {
	r          io.Reader
	what       string
	size, read int64
}

// NewReader allows size bytes of r. what names the input in the error.
func NewReader(r io.Reader, what string, size int64) Reader {
	return Reader{r: r, what: what, size: size}
}

func (r *Reader) Read(p []byte) (int, error) {
	n, err := r.r.Read(p)
	if r.read += int64(n); r.read > r.size {
		return 0, Error(r.what, r.size)
	}
	return n, err
}
