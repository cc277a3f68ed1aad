package main

import (
	"bytes"
	"context"
	"io"
	"time"

	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/log"

	"github.com/pageclass/pageclass/crawl"
)

const (
	maxAttempts = 4
	firstPause  = 250 * time.Millisecond
)

// shards are the outcome of one file. A crawl's files are about a gigabyte each, and their rows about ten megabytes.
type shards struct {
	rows, failed bytes.Buffer
	counts       map[string]int64
}

func newShards() *shards { return &shards{counts: map[string]int64{}} }

func (s *shards) add(row crawl.ExtractRow) error {
	switch {
	case row.Skipped != "":
		s.counts[skippedCounter]++
		return nil
	case row.Error != "":
		s.counts[failedCounter]++
		return row.WriteJSON(&s.failed)
	default:
		s.counts[row.Label.String()]++
		return row.WriteJSON(&s.rows)
	}
}

// pageJudge gives a page its row. One with no facts is written as a row of `pageclass classify`.
type pageJudge func(crawl.Page) crawl.ExtractRow

// classifyWithRetries starts a file again after a fault of the storage, since not every runner retries a bundle.
func classifyWithRetries(ctx context.Context, judge pageJudge, name string) (*shards, error) {
	for attempt, pause := 1, firstPause; ; attempt, pause = attempt+1, 2*pause {
		outcome, err := classifyFile(ctx, judge, name)
		if err == nil || attempt == maxAttempts {
			return outcome, err
		}
		log.Warnf(ctx, "reading %s again: %v", name, err)
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}

func classifyFile(ctx context.Context, judge pageJudge, name string) (*shards, error) {
	storage, err := filesystem.New(ctx, name)
	if err != nil {
		return nil, err
	}
	defer storage.Close()
	// The bytes as stored: the crawl package must see the gzip members itself, to resume after a damaged one.
	in, err := storage.OpenRead(ctx, name)
	if err != nil {
		return nil, err
	}
	defer in.Close()

	outcome, source := newShards(), &watchedReader{Reader: in}
	for row := range crawl.Map(crawl.Reader{Format: crawl.WARC}.Stream(name, source), judge) {
		if err := outcome.add(row); err != nil {
			return nil, err
		}
	}
	return outcome, source.err
}

// watchedReader keeps a fault of the storage, which a retry may get past, from passing for damage in the file.
type watchedReader struct {
	io.Reader
	err error
}

func (r *watchedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && err != io.EOF { // a wrapped EOF is a dropped connection
		r.err = err
	}
	return n, err
}
