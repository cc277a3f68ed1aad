package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"

	"github.com/pageclass/pageclass/internal/testpages"
)

func assertRefused(t *testing.T, o outcome, cause string) {
	t.Helper()
	assert.Equal(t, exitUsage, o.status, o.err)
	assert.Empty(t, o.out)
	assert.Contains(t, o.err, cause)
	assert.Equal(t, 1, strings.Count(o.err, "\n"), o.err)
}

func TestFlagsThatWouldNotDoWhatTheySay(t *testing.T) {
	for args, cause := range map[string]string{
		"classify -m a --model b": "--model is given twice",
		"classify --json --json":  "--json is given twice",
		"train -o a -o b":         "--output is given twice",
		"train -o m --shops-as-negatives --no-shops-as-negatives": "--shops-as-negatives is given twice",
		"classify --model=":                             "--model is empty",
		"classify --lang english":                       "use a tag such as en",
		"classify --lang en,ru":                         "use a tag such as en",
		"classify --precision 0":                        "not a fraction",
		"classify --shop-share 0":                       "not a fraction",
		"classify --content-type cp1251":                "not a content type",
		"classify --content-type text/html;charset=cp9": "not a charset",
		"classify --root missing":                       "not a folder",
		"classify --root . --format warc":               "--root has no effect with --format warc",
		"classify --max-snippet-size 1":                 "--max-snippet-size has no effect on pages",
		"classify --max-model-size 1":                   "--max-model-size has no effect without --model",
		"classify --url a.example b":                    "--url is for one HTML page",
		"classify --url a.example --format jsonl":       "--url is for one HTML page",
		"explain --snippets --lang en":                  "--lang has no effect on snippets",
		"eval --snippets --shop-threshold 1":            "--shop-threshold has no effect on snippets",
		"eval --folds 0":                                "--folds must be 2 or more",
		"eval --folds 3 --mode parallel":                "--mode has no effect on training",
		"eval --seed 0":                                 "--seed has no effect without --folds",
		"eval --paper-tables --mistakes b":              "--mistakes has no effect with --paper-tables",
		"train -o m --max-url-size 1":                   "--max-url-size has no effect on training",
	} {
		t.Run(args, func(t *testing.T) { assertRefused(t, runWith("", append(strings.Fields(args), "a")...), cause) })
	}
}

func TestListsMayBeGivenTwice(t *testing.T) {
	assert.Len(t, runWith("", "classify", "--only=shop", "--only=review", fixtureFolder).rows(t), 10+7)
}

func TestLanguageTags(t *testing.T) {
	page := testpages.Fixture(t, "shop-en-product").Path
	for tag, want := range map[string]string{"en": "en", "EN_gb": "en", "rus": "ru", "pt-BR": "pt", "sv": "other"} {
		assert.Equal(t, want, runWith("", "classify", "--lang", tag, page).rows(t)[0].Lang, tag)
	}
}

func TestURLIsForOnePage(t *testing.T) {
	const flag, cause = "--url=https://a.example/", "--url is for one HTML page"
	p := testpages.Fixture(t, "shop-en-product")
	for _, command := range []string{"classify", "extract", "explain", "features", "bench"} {
		assertRefused(t, runWith("", command, flag, fixtureFolder), cause)
		assertRefused(t, runWith(`{"html":"<p>a"}`, command, flag, "-"), cause)
		assertRefused(t, runWith(string(p.Response("", p.HTML)), command, flag, "-"), cause)
	}
	for _, path := range []string{"-", p.Path} {
		assert.Equal(t, "https://a.example/", runWith(string(p.HTML), "classify", flag, path).rows(t)[0].URL)
	}
}

func TestThresholdOfZeroOverridesShareAndPrecision(t *testing.T) {
	strict := []string{"--review-share=1e-12", "--precision=0.999999", "--review-threshold=0"}
	for _, row := range runWith("", append([]string{"classify", fixtureFolder, "--shop-share=1e-12", "--shop-threshold=0"}, strict...)...).rows(t) {
		assert.Equal(t, row.Shop.Margin > 0, row.Shop.Match, row.ID)
		assert.Equal(t, row.Review.Margin > 0, row.Review.Match, row.ID)
	}
	assert.Contains(t, runWith(`{"title":"Nikon Z6 camera review"}`, append([]string{"snippet", "-"}, strict...)...).out, `"label":"review"`)
}

func TestRowsOnStandardInputNeedRoot(t *testing.T) {
	row := fmt.Sprintf(`{"path":%q}`, testpages.Fixture(t, "shop-en-product").Path)
	for _, command := range []string{"classify", "extract", "explain", "features", "bench"} {
		assert.Equal(t, exitFailure, runWith(row, command, "-").status, command)
		assert.Equal(t, exitFailure, runWith(row, command, "--root", t.TempDir(), "-").status, command)
		assert.Equal(t, exitOK, runWith(row, command, "--root", fixtureFolder, "-").status, command)
	}
}

func TestContentTypeOverridesWARCHeader(t *testing.T) {
	p := testpages.Fixture(t, "shop-ru-product")
	legacy, err := charmap.Windows1251.NewEncoder().Bytes(p.HTML)
	require.NoError(t, err)
	record := testpages.Record("resource", "a1", p.URL, "Content-Type: text/html; charset=utf-8\r\n", legacy)
	assert.Contains(t, runWith(string(record), "classify", "-").out, `"label":"unknown"`)
	assert.Contains(t, runWith(string(record), "classify", "--content-type=text/html; charset=cp1251", "-").out, `"label":"shop"`)
}

func TestVerboseNamesSkippedInputs(t *testing.T) {
	style := writeFile(t, "site.css", "p {}")
	for _, command := range []string{"classify", "extract", "explain", "features", "bench", "eval"} {
		assert.NotContains(t, runWith("", command, filepath.Dir(style)).err, style, command)
		assert.Contains(t, runWith("", command, "--verbose", filepath.Dir(style)).err, style+": skipped: not a page", command)
	}
}

func TestTrainingReportsUnknownPages(t *testing.T) {
	path := filepath.Join(t.TempDir(), "own.model")
	o := runWith(`{"id":"bare","label":"shop","html":"<div></div>"}`, "train", "-o", path, testpages.WriteRows(t, testpages.TrainingSet(t)), "-")
	assert.Equal(t, exitFailure, o.status)
	assert.Contains(t, o.err, "pageclass: bare: left out as unknown: too little text\n")
	assert.FileExists(t, path)
}

func TestOutputIsNeverAnInput(t *testing.T) {
	const content = "text:kettl\n" // which --libsvm would take for its own file
	for _, command := range [][]string{{"train", "-o"}, {"eval", "--html"}, {"eval", "--folds=3", "--html"}, {"features", "--libsvm"}} {
		t.Run(strings.Join(command, " "), func(t *testing.T) {
			path, linking := writeFile(t, "page.html", content), t.TempDir()
			hard, soft, rows := filepath.Join(linking, "hard.html"), filepath.Join(t.TempDir(), "soft.html"), path+".jsonl"
			require.NoError(t, os.Link(path, hard))
			require.NoError(t, os.Symlink(path, soft))
			require.NoError(t, os.WriteFile(rows, []byte(`{"label":"shop","path":"page.html"}`), 0o600))
			for _, output := range []string{path, soft} {
				for _, input := range []string{path, hard, soft, rows, filepath.Dir(path), linking, filepath.Dir(soft)} {
					assertRefused(t, runWith("", append(command, output, input)...), "must not be an input")
				}
			}

			stdin, err := os.Open(path)
			require.NoError(t, err)
			defer stdin.Close()
			assert.Equal(t, exitUsage, run(append(command, path, "-"), stdin, &strings.Builder{}, &strings.Builder{}))
			assert.Equal(t, content, readFile(t, path))
		})
	}

	path := writeFile(t, "own.txt", content)
	assertRefused(t, runWith("", "train", "--lists", path, "-o", path, "a"), "must not be an input")
	assertRefused(t, runWith("", "eval", "--model", path, "--html", path, "a"), "must not be an input")
}
