package main

import (
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progress is a bar with rate and time left, on a terminal's standard error.
type progress struct {
	bar    *progressbar.ProgressBar
	read   atomic.Int64
	screen sync.Mutex // keeps the bar from being drawn in the middle of a row
	stop   chan struct{}
	done   chan struct{}
}

// withProgress runs work under a bar if standard error is a terminal. Otherwise advance is nil.
func withProgress(s streams, paths []string, work func(s streams, advance func(int64)) error) error {
	if !isTerminal(s.err) {
		return work(s, nil)
	}
	bar := startProgress(s, paths)
	defer bar.finish()
	if s.err = bar.around(s.err); isTerminal(s.out) {
		s.out = bar.around(s.out)
	}
	return work(s, bar.add)
}

func startProgress(s streams, paths []string) *progress {
	p := &progress{stop: make(chan struct{}), done: make(chan struct{})}
	p.bar = progressbar.NewOptions64(totalSize(s.in, paths),
		progressbar.OptionSetWriter(s.err), progressbar.OptionShowBytes(true), progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(20), progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
	go func() {
		defer close(p.done)
		for tick := time.Tick(200 * time.Millisecond); ; {
			select {
			case <-tick:
				p.screen.Lock()
				_ = p.bar.Set64(p.read.Load()) // a bar that cannot be drawn is no reason to stop
				p.screen.Unlock()
			case <-p.stop:
				p.clear()
				return
			}
		}
	}()
	return p
}

func (p *progress) add(bytes int64) { p.read.Add(bytes) }

func (p *progress) clear() { _ = p.bar.Clear() }

func (p *progress) finish() {
	close(p.stop)
	<-p.done
}

// around returns a writer that takes the bar off the screen before each write.
func (p *progress) around(w io.Writer) io.Writer {
	return writerFunc(func(b []byte) (int, error) {
		p.screen.Lock()
		defer p.screen.Unlock()
		p.clear()
		return w.Write(b)
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(b []byte) (int, error) { return f(b) }

// totalSize returns the bytes to be read, or -1 if some come from a pipe.
func totalSize(stdin io.Reader, paths []string) (total int64) {
	for _, path := range paths {
		switch info, err := statInput(stdin, path); {
		case err != nil: // reported when its turn comes
		case info.Mode().IsRegular():
			total += info.Size()
		case info.IsDir():
			for file := range filesUnder(path) {
				total += file.Size()
			}
		default:
			return -1
		}
	}
	return max(total, 1)
}
