package crawl_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/pageclass"
)

func TestSkippedRowHasNoLabel(t *testing.T) {
	row := crawl.Page{ID: "a", Skipped: "hidden"}.Classify(classifier(t))
	assert.Equal(t, pageclass.Unknown, row.Label)
	line, err := json.Marshal(row)
	require.NoError(t, err)
	assert.JSONEq(t, `{"id":"a","skipped":"hidden"}`, string(line))
}

func TestCancellingEndsTheWaitForInput(t *testing.T) {
	in, feed := io.Pipe()
	defer feed.Close()
	go fmt.Fprintln(feed, `{"html":"a"}`)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for range crawl.ClassifyContext(ctx, classifier(t), crawl.Reader{}.Stream("-", in)) {
		cancel()
	}
	assert.Error(t, ctx.Err())
}

func TestPageOutsideItsLifetimeIsAnError(t *testing.T) {
	page, large := testpages.Page{ID: "a", ContentType: "text/html"}, strings.Repeat("<p>a", 1<<20)
	for _, stored := range []string{string(page.Response("", []byte(large))), large, `{"html":"` + large + `"}`} {
		pages := slices.Collect(crawl.Reader{}.Stream("-", strings.NewReader(stored)))
		require.ErrorContains(t, pages[0].Load(io.Discard, 1<<30), "moved on")

		var late io.ReadCloser
		for p := range (crawl.Reader{}).Stream("-", strings.NewReader(stored)) {
			var err error
			late, err = p.Open()
			require.NoError(t, err)
		}
		_, err := io.ReadAll(late)
		require.ErrorContains(t, err, "moved on")
		require.NoError(t, late.Close())
	}

	small := slices.Collect(crawl.Reader{}.Stream("-", bytes.NewReader(page.Response("", []byte("<p>a")))))[0]
	var html strings.Builder
	require.NoError(t, small.Load(&html, 100))
	assert.Equal(t, "<p>a", html.String())
	assert.ErrorContains(t, small.Load(&html, 100), "opened already")
}

func TestWrappedEOFIsNotTheEnd(t *testing.T) {
	record := testpages.Page{ID: "a"}.Response("", []byte("<p>a"))
	for _, start := range []string{"", "<p>a", "{\"html\":\"a\"}\n", string(record), string(testpages.Gzip(record))} {
		in := io.MultiReader(strings.NewReader(start), iotest.ErrReader(fmt.Errorf("connection lost: %w", io.EOF)))
		rows := slices.Collect(crawl.Classify(classifier(t), crawl.Reader{}.Stream("-", in)))
		assert.Contains(t, rows[len(rows)-1].Error, "connection lost")
	}
}
