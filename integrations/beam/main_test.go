package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
)

func TestMain(m *testing.M) {
	flag.Parse()
	beam.Init()
	os.Exit(m.Run())
}

// writeWARCs deals the pages into three files, with a request record before each, and cuts one page's record short.
func writeWARCs(t *testing.T, pages []testpages.Page) (paths []string) {
	t.Helper()
	dir, files := t.TempDir(), make([][]byte, 3)
	for i, p := range pages {
		record := testpages.Gzip(p.Response("", p.HTML))
		if i == 4 {
			record = record[:len(record)/2]
		}
		files[i%3] = slices.Concat(files[i%3], testpages.Gzip(testpages.Record("request", "r", p.URL, "", nil)), record)
	}
	for i, file := range files {
		paths = append(paths, filepath.Join(dir, fmt.Sprintf("%d.warc.gz", i)))
		require.NoError(t, os.WriteFile(paths[i], file, 0o600))
	}
	return paths
}

func linesOf(t *testing.T, folder string) (lines []string) {
	t.Helper()
	shards, err := filepath.Glob(filepath.Join(folder, "*"))
	require.NoError(t, err)
	require.Len(t, shards, 3)
	for _, shard := range shards {
		content, err := os.ReadFile(shard)
		require.NoError(t, err)
		lines = slices.AppendSeq(lines, strings.Lines(string(content)))
	}
	return lines
}

func requireSameAsCommandLine(t *testing.T, pages []testpages.Page, fn classifyFn, globOf func(folder string) string) {
	t.Helper()
	paths, output := writeWARCs(t, pages), t.TempDir()
	s := fn.Settings
	fn.Output = "file://" + output
	counts, err := run(t.Context(), globOf(filepath.Dir(paths[0])), &fn)
	require.NoError(t, err)

	args := []string{"run", "./cmd/pageclass", "classify"}
	if fn.Extract {
		args[2] = "extract"
	}
	if s != (settings{}) {
		args = append(args, "--model="+s.Model, fmt.Sprint("--shop-share=", s.ShopShare))
	}
	command := exec.CommandContext(t.Context(), "go", append(args, paths...)...)
	var stderr strings.Builder
	command.Dir, command.Stderr = testpages.Path(), &stderr
	out, err := command.Output()
	require.Error(t, err, "the damaged record fails the command")
	var rows, failed []string
	for line := range strings.Lines(string(out)) {
		if strings.Contains(line, `"error":`) {
			failed = append(failed, line)
		} else {
			rows = append(rows, line)
		}
	}
	require.Len(t, rows, len(pages)-1, stderr.String())
	assert.Equal(t, rows, linesOf(t, filepath.Join(output, "rows")))
	assert.Equal(t, failed, linesOf(t, filepath.Join(output, "failed")))

	want := map[string]int64{"failed": 1, "skipped": int64(len(pages))}
	for _, label := range []string{"shop", "review", "other"} {
		want[label] = int64(strings.Count(string(out), `"label":"`+label))
	}
	assert.Equal(t, want, counts)
}

func warcGlob(folder string) string { return filepath.Join(folder, "*.warc.gz") }

func TestFixtures(t *testing.T) {
	own := settings{Model: testpages.Path("pageclass", "default.model"), ShopShare: 0.1}
	requireSameAsCommandLine(t, testpages.Fixtures(t), classifyFn{Settings: own}, warcGlob)
}

func TestExtract(t *testing.T) {
	requireSameAsCommandLine(t, testpages.Fixtures(t), classifyFn{Extract: true}, warcGlob)
}

func TestCorpus(t *testing.T) {
	requireSameAsCommandLine(t, testpages.Corpus(t, "dev.jsonl"), classifyFn{}, warcGlob)
}

func TestGlobThatMatchesAFolder(t *testing.T) {
	requireSameAsCommandLine(t, testpages.Fixtures(t), classifyFn{}, func(folder string) string { return folder + "*" })
}

func TestFileURL(t *testing.T) {
	requireSameAsCommandLine(t, testpages.Fixtures(t), classifyFn{}, func(folder string) string { return "file://" + folder + "/?%2Ewarc.gz" })
}

func TestInputThatNamesNothingIsAnError(t *testing.T) {
	for input, want := range map[string]string{"file://crawl/*": "absolute path", "nosuch://crawl/*": "not registered", t.TempDir(): "matches no file"} {
		_, err := run(t.Context(), input, &classifyFn{Output: t.TempDir()})
		require.ErrorContains(t, err, want)
	}
}

func TestModelIsLoadedOnce(t *testing.T) {
	first, second := classifyFn{}, classifyFn{}
	require.NoError(t, first.Setup(t.Context()))
	require.NoError(t, second.Setup(t.Context()))
	assert.Same(t, first.classifier, second.classifier)
}
