package crawl

import (
	"errors"
	"io"
	"sync"
)

var (
	errOpenedTwice = errors.New("the page comes from a stream and has been opened already: keep its bytes to read it again")
	errMovedOn     = errors.New("the page's source has moved on: read a page inside the loop that yields it, or use crawl.Map")
)

// lease is the right to read a page out of its stream: once, and until the lease ends.
type lease struct {
	mu            sync.Mutex
	opened, ended bool
}

func (l *lease) open(p Page) (io.ReadCloser, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.ended:
		return nil, errMovedOn
	case l.opened:
		return nil, errOpenedTwice
	}
	l.opened = true
	content, err := p.open()
	if err != nil || !p.bulky {
		return content, err
	}
	return &body{close: content.Close, Reader: readerFunc(func(buf []byte) (int, error) {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.ended {
			return 0, errMovedOn
		}
		return content.Read(buf)
	})}, nil
}

func (l *lease) end() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ended = true
}
