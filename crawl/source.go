package crawl

import (
	"errors"
	"io"
)

// source is the caller's reader as the rest of the package needs it: it reports
// progress, it repeats an error that a buffer may have swallowed, and only its true end is an io.EOF.
type source struct {
	in               io.Reader
	progress         func(bytes int64)
	offset, furthest int64
	err              error
}

// newSource returns a source that is an io.Seeker if in can seek.
func newSource(in io.Reader, progress func(bytes int64)) io.Reader {
	s := &source{in: in, progress: progress}
	if seeker, ok := in.(io.Seeker); ok {
		if offset, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			s.offset, s.furthest = offset, offset
			return seekableSource{s, seeker}
		}
	}
	return s
}

func (s *source) Read(p []byte) (n int, _ error) {
	if s.err != nil {
		return 0, s.err
	}
	n, s.err = s.in.Read(p)
	if s.err != io.EOF && errors.Is(s.err, io.EOF) { //nolint:errorlint // a wrapped io.EOF is a failure
		s.err = brokenOffError{s.err}
	}
	if s.offset += int64(n); s.offset > s.furthest && s.progress != nil {
		s.progress(s.offset - s.furthest)
		s.furthest = s.offset
	}
	return n, s.err
}

type seekableSource struct {
	*source
	seeker io.Seeker
}

func (s seekableSource) Seek(offset int64, whence int) (int64, error) {
	offset, err := s.seeker.Seek(offset, whence)
	if err != nil {
		return 0, err
	}
	if s.offset = offset; errors.Is(s.err, io.EOF) {
		s.err = nil
	}
	return offset, nil
}

// brokenOffError is all that its cause is, except io.EOF.
type brokenOffError struct{ error }

func (e brokenOffError) Is(target error) bool {
	return target != io.EOF && errors.Is(e.error, target)
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
