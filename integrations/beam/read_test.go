package main

import (
	"context"
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem/local"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
)

const flakyScheme = "flaky://"

// cutsLeft is how many more reads of 0.warc.gz break off.
var cutsLeft atomic.Int64

func init() {
	filesystem.Register("flaky", func(ctx context.Context) filesystem.Interface { return flakyStorage{local.New(ctx)} })
}

// flakyStorage is the local disk, as if behind a connection that drops.
type flakyStorage struct{ filesystem.Interface }

func (s flakyStorage) List(ctx context.Context, glob string) ([]string, error) {
	names, err := s.Interface.List(ctx, strings.TrimPrefix(glob, flakyScheme))
	for i := range names {
		names[i] = flakyScheme + names[i]
	}
	return names, err
}

func (s flakyStorage) OpenRead(ctx context.Context, name string) (io.ReadCloser, error) {
	file, err := s.Interface.OpenRead(ctx, strings.TrimPrefix(name, flakyScheme))
	if err != nil || filepath.Base(name) != "0.warc.gz" || cutsLeft.Add(-1) < 0 {
		return file, err
	}
	return struct {
		io.Reader
		io.Closer
	}{io.MultiReader(io.LimitReader(file, 5000), iotest.ErrReader(io.ErrUnexpectedEOF)), file}, nil
}

func TestCutRead(t *testing.T) {
	glob := flakyScheme + warcGlob(filepath.Dir(writeWARCs(t, testpages.Fixtures(t))[0]))
	runWithCuts := func(cuts int64) (rows, failed []string, counts map[string]int64, err error) {
		cutsLeft.Store(cuts)
		output := t.TempDir()
		counts, err = run(t.Context(), glob, &classifyFn{Output: output})
		return linesOf(t, filepath.Join(output, "rows")), linesOf(t, filepath.Join(output, "failed")), counts, err
	}
	wantRows, wantFailed, wantCounts, err := runWithCuts(0)
	require.NoError(t, err)

	rows, failed, counts, err := runWithCuts(maxAttempts - 1)
	require.NoError(t, err)
	assert.Equal(t, wantRows, rows)
	assert.Equal(t, wantFailed, failed)
	assert.Equal(t, wantCounts, counts)

	rows, failed, _, err = runWithCuts(maxAttempts)
	require.ErrorContains(t, err, "1 of the files could not be read")
	assert.Equal(t, wantRows[len(testpages.Fixtures(t))/3:], rows, "the other files are classified")
	assert.Contains(t, failed[0], `0.warc.gz","error":"unexpected EOF"`)
}
