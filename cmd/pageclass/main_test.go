package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/pageclass"
)

// TestMain lets the test binary stand in for the command, for tests that need a real process.
func TestMain(m *testing.M) {
	if os.Getenv("PAGECLASS_TEST_COMMAND") != "" {
		main()
	}
	os.Exit(m.Run())
}

type outcome struct {
	status   int
	out, err string
}

func runWith(stdin string, args ...string) outcome {
	var out, err strings.Builder
	status := run(args, strings.NewReader(stdin), &out, &err)
	return outcome{status, out.String(), err.String()}
}

func (o outcome) rows(t *testing.T) (rows []crawl.ExplainedRow) {
	t.Helper()
	for line := range strings.Lines(o.out) {
		var row crawl.ExplainedRow
		require.NoError(t, json.Unmarshal([]byte(line), &row), line)
		rows = append(rows, row)
	}
	return rows
}

var fixtureFolder = testpages.Path("testdata", "pages")

func TestClassifyFolder(t *testing.T) {
	o := runWith("", "classify", fixtureFolder)
	require.Equal(t, exitOK, o.status)
	rows, pages := o.rows(t), testpages.Fixtures(t)
	require.Len(t, rows, len(pages))
	for i, p := range pages {
		assert.Equal(t, p.Path, rows[i].ID)
		assert.Equal(t, p.Label, rows[i].Label.String())
	}
	assert.Equal(t, "24 read: 10 shop, 7 review, 7 other, 0 unknown, 0 failed, 0 skipped\n", o.err)
}

func TestRowFormat(t *testing.T) {
	shop := fmt.Sprintf(`{"id":"a1","url":"a.example/?b&c","path":%q}`, testpages.Fixture(t, "shop-en-product").Path)
	o := runWith(shop+"\n"+`{"id":"a2","html":""}`+"\n"+`{"id":"a3\u009b"}`, "classify", "--mode=sequential", "--root", fixtureFolder, "-")
	assert.Equal(t, exitFailure, o.status)
	assert.Regexp(t, `^\{"id":"a1","url":"a.example/\?b&c","label":"shop","kind":"product","lang":"en","charset":"utf-8",`+
		`"shop":\{"match":true,"margin":[\d.]+,"probability":[\d.]+\},"model":"[0-9a-f]{16}"\}\n`+
		`\{"id":"a2","label":"unknown","reason":"too little text"\}\n`+
		`\{"id":"a3\\u009b","error":"-:3: the row has neither .*"\}\n$`, o.out)
}

func TestOnlyKeepsErrorRows(t *testing.T) {
	o := runWith("", "classify", "--only", "review,Shop", fixtureFolder, "missing.html")
	assert.Equal(t, exitFailure, o.status)
	rows := o.rows(t)
	require.Len(t, rows, 10+7+1)
	assert.Contains(t, rows[10+7].Error, "missing.html")
	assert.Contains(t, o.err, "7 other")
}

func TestStandardInput(t *testing.T) {
	p := testpages.Fixture(t, "shop-ru-product")
	want := runWith(string(p.HTML), "classify", "-").rows(t)[0].Shop
	require.True(t, want.Match)
	legacy, err := charmap.Windows1251.NewEncoder().String(string(p.HTML))
	require.NoError(t, err)
	for name, o := range map[string]outcome{
		"gzip":    runWith(string(testpages.Gzip(p.HTML)), "classify", "-"),
		"WARC":    runWith(string(p.Response("", p.HTML)), "classify", "-"),
		"format":  runWith("{"+string(p.HTML), "classify", "--format=html", "-"),
		"charset": runWith(legacy, "classify", "--content-type=text/html; charset=cp1251", "-"),
	} {
		assert.Equal(t, want, o.rows(t)[0].Shop, name)
	}
	assert.Contains(t, runWith(string(p.HTML), "classify", "--max-page-size=1KiB", "-").out, "limit of 1 KiB")
}

func TestWrongUsage(t *testing.T) {
	for _, args := range []string{
		"", "classify", "classify --nope a", "classify --only shops a", "classify --precision 95 a", "classify --max-page-size 1TB a",
		"train a", "train -o m --groups words a", "train -o m --lambda 1 a", "train -o m --snippets --preset S10 a",
		"eval --folds 1 a", "eval --seed 1 a", "eval --folds 5 -m m a", "eval --paper-tables a",
	} {
		o := runWith("", strings.Fields(args)...)
		assert.Equal(t, exitUsage, o.status, args)
		assert.Empty(t, o.out, args)
		assert.Contains(t, o.err, "pageclass --help", args)
	}
}

func TestHelpAndVersion(t *testing.T) {
	c, err := pageclass.New(pageclass.Options{})
	require.NoError(t, err)
	assert.Regexp(t, `^pageclass \S+, model `+c.Model().ID()+`, engine (avx2|portable)\n$`, runWith("", "--version").out)
	o := runWith("", "classify", "--help")
	assert.Equal(t, exitOK, o.status)
	assert.Contains(t, o.out, "--max-page-size=64MiB")
}

func TestSnippetAndExplain(t *testing.T) {
	const input = `{"id":1,"title":"Nikon Z6 camera <b>review</b>"}` + "\n" + `{"id":2}` + "\n" + `{"id":3,"url":"a.example/login"}`
	o := runWith(input, "snippet", "-")
	assert.Equal(t, exitFailure, o.status)
	assert.Regexp(t, `^\{"id":"1","label":"review","review":.*\n\{"id":"2","error":"nothing to judge.*\n.*"label":"other".*\n$`, o.out)

	page := testpages.Fixture(t, "review-ru-single").Path
	for _, o := range []outcome{runWith(input, "explain", "--snippets", "--top=2", "-"), runWith("", "explain", "--top=2", page)} {
		row := o.rows(t)[0]
		require.Len(t, row.WhyReview.Contributions, 2+1+2)
		sum := row.WhyReview.Intercept
		for _, c := range row.WhyReview.Contributions {
			sum += c.Value
		}
		assert.InDelta(t, row.Review.Margin, sum, 1e-9)
	}
}

func TestOwnModel(t *testing.T) {
	dir, rows := t.TempDir(), testpages.TrainingSet(t)
	manifest, path, lists := testpages.WriteRows(t, rows), filepath.Join(dir, "own.model"), filepath.Join(dir, "lists.txt")
	require.NoError(t, os.WriteFile(lists, []byte("[brand]\nAcme"), 0o600))
	require.Equal(t, exitOK, runWith("", "train", manifest, "--lists", lists, "-o", path).status)
	assert.Contains(t, runWith("", "lists", "-m", path).out, "[brand]\nacme\n\n")
	assert.NotEqual(t, runWith("", "classify", fixtureFolder).rows(t)[0].Model, runWith("", "classify", "-m", path, fixtureFolder).rows(t)[0].Model)

	report := filepath.Join(dir, "report.html")
	for _, flag := range []string{"--model=" + path, "--folds=3"} {
		o := runWith("", "eval", flag, "--mistakes", "--html", report, manifest)
		require.Equal(t, exitOK, o.status, o.err)
		assert.Regexp(t, `(?s)shop +Russian +9 .*Confusion matrix.*match both SVMs.*Wrong labels`, o.out)
		assert.FileExists(t, report)
	}
	assert.Regexp(t, `(?s)Table 4.*Table 5.*Table 6`, runWith("", "eval", "--paper-tables", manifest, manifest).out)

	before, err := os.ReadFile(path)
	require.NoError(t, err)
	o := runWith("", "train", testpages.WriteRows(t, rows[:3]), "-o", path)
	assert.Equal(t, exitFailure, o.status)
	assert.Contains(t, o.err, "too few pages")
	after, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, before, after)

	require.NoError(t, os.WriteFile(path, before[:len(before)/2], 0o600))
	assert.Contains(t, runWith("", "classify", "-m", path, fixtureFolder).err, "own.model: model file is cut short")
}

func TestSolverLimitIsReported(t *testing.T) {
	rows := testpages.TrainingSet(t)
	for i := range 6 { // the same page under two labels keeps the solver from settling
		rows[i].Label = "shop"
	}
	manifest := testpages.WriteRows(t, rows)
	for _, args := range [][]string{{"train", "-o", filepath.Join(t.TempDir(), "own.model")}, {"eval", "--folds=3"}} {
		o := runWith("", append(args, "--costs=1e6", "--groups=buy", manifest)...)
		assert.Equal(t, exitOK, o.status, o.err)
		assert.Contains(t, o.err, "pageclass: note: the solver stopped at its limit")
	}
}

func TestTableShowsNoControlCodes(t *testing.T) {
	var line, explanation strings.Builder
	row := crawl.Row{ID: "\x1B[2J", Error: "\u009B\n\u202E"}
	require.NoError(t, writeTableLine(row, &line))
	require.NoError(t, writeExplanation(crawl.ExplainedRow{Row: row}, &explanation))
	assert.Regexp(t, `^error [^\pC]*\n[^\pC]*\n\n$`, line.String()+explanation.String())
	assert.NotContains(t, runWith("", "train", "-o", "m", "\x1B[2J").err, "\x1B")
}

func TestFullDiskIsAnError(t *testing.T) {
	var stderr strings.Builder
	full := writerFunc(func([]byte) (int, error) { return 0, syscall.ENOSPC })
	assert.Equal(t, exitFailure, run([]string{"classify", fixtureFolder}, nil, full, &stderr))
	assert.Contains(t, stderr.String(), syscall.ENOSPC.Error())
}

// filter is the command as a process, classifying its standard input.
type filter struct {
	*exec.Cmd
	in     io.WriteCloser
	out    io.ReadCloser
	lines  *bufio.Reader
	stderr bytes.Buffer
	row    string
}

func startFilter(t *testing.T) *filter {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs signals")
	}
	f := &filter{Cmd: exec.CommandContext(t.Context(), os.Args[0], "classify", "--root", fixtureFolder, "-")}
	f.row = fmt.Sprintf(`{"path":%q}`+"\n", testpages.Fixture(t, "shop-en-product").Path)
	f.Env, f.Stderr = append(os.Environ(), "PAGECLASS_TEST_COMMAND=1"), &f.stderr
	var err error
	f.in, err = f.StdinPipe()
	require.NoError(t, err)
	f.out, err = f.StdoutPipe()
	require.NoError(t, err)
	f.lines = bufio.NewReader(f.out)
	require.NoError(t, f.Start())

	for range 3 { // each answer comes while the input is still open
		_, err = io.WriteString(f.in, f.row)
		require.NoError(t, err)
		line, err := f.lines.ReadString('\n')
		require.NoError(t, err)
		require.Contains(t, line, `"label":"shop"`)
	}
	go io.WriteString(f.in, strings.Repeat(f.row, 100_000)) //nolint:errcheck // fails when the process ends
	return f
}

func TestInterruptLeavesWholeLines(t *testing.T) {
	f := startFilter(t)
	_, err := f.lines.Peek(1000)
	require.NoError(t, err)
	require.NoError(t, f.Process.Signal(os.Interrupt))
	rest, err := io.ReadAll(f.lines)
	require.NoError(t, err)
	require.Error(t, f.Wait())
	assert.Equal(t, exitInterrupted, f.ProcessState.ExitCode())
	assert.Contains(t, f.stderr.String(), fmt.Sprint(3+len(outcome{out: string(rest)}.rows(t)), " read"))
	assert.Equal(t, byte('\n'), rest[len(rest)-1])
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	f := startFilter(t)
	require.NoError(t, f.out.Close())
	_ = f.Wait() // ended by SIGPIPE, as filters are
	assert.Empty(t, f.stderr.String())
}

func TestBench(t *testing.T) {
	o := runWith("", "bench", fixtureFolder, "missing.html")
	assert.Equal(t, exitFailure, o.status)
	assert.Regexp(t, `^24 pages, 0\.1 MB, one core: \d+ pages/s, \d+ MB/s, p50 \S+s, p99 \S+s\n$`, o.out)
}
