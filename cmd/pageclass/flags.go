package main

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

// size is a number of bytes, written as 4096, 64KiB, 64MiB or 1GiB.
type size int64

var sizeUnits = []string{"GiB", "MiB", "KiB"}

func unitSize(i int) size { return 1 << (10 * (len(sizeUnits) - i)) }

func (s size) String() string {
	for i, unit := range sizeUnits {
		if s%unitSize(i) == 0 {
			return fmt.Sprint(int64(s/unitSize(i)), unit)
		}
	}
	return fmt.Sprint(int64(s))
}

func (s *size) UnmarshalText(text []byte) error {
	digits, factor := string(text), size(1)
	for i, unit := range sizeUnits {
		if number, ok := strings.CutSuffix(string(text), unit); ok {
			digits, factor = number, unitSize(i)
		}
	}
	n, err := strconv.ParseInt(strings.TrimSpace(digits), 10, 64)
	if err != nil || n <= 0 || size(n) > math.MaxInt64/factor {
		return fmt.Errorf("%q is not a size such as 4096, 64KiB or 64MiB", text)
	}
	*s = size(n) * factor
	return nil
}

var limitDefaults = kong.Vars{
	"page":    size(pageclass.DefaultMaxPageSize).String(),
	"line":    size(crawl.DefaultMaxLineSize).String(),
	"snippet": size(snippet.DefaultMaxSize).String(),
	"url":     size(pageclass.DefaultMaxURLSize).String(),
	"model":   size(model.DefaultMaxSize).String(),
}

// sourceFlags say what to read, be it pages or snippets.
type sourceFlags struct {
	Paths []string `arg:"" name:"path" help:"Files, gzipped or not, or - for standard input. Pages may be in folders too."`

	MaxLineSize    size `group:"Limits" default:"${line}" help:"Of a line of JSON Lines."`
	MaxSnippetSize size `group:"Limits" default:"${snippet}" help:"Of the fields of a snippet."`
}

// inputFlags say what to read, and how if it is pages.
type inputFlags struct {
	sourceFlags

	Format      string `group:"Input" enum:"auto,html,jsonl,warc" default:"auto" help:"One of ${enum}."`
	URL         string `group:"Input" help:"The URL of pages that come without one."`
	ContentType string `group:"Input" placeholder:"TYPE" help:"The Content-Type of pages that come without one, such as 'text/html; charset=windows-1251'."`
	Lang        string `group:"Input" placeholder:"TAG" help:"The language of all pages, instead of finding it."`

	MaxPageSize size `group:"Limits" default:"${page}" help:"Of a page, decompressed."`
	MaxURLSize  size `group:"Limits" default:"${url}" help:"Of a URL."`
}

const standardInput = "-"

func statInput(stdin io.Reader, path string) (os.FileInfo, error) {
	if f, ok := stdin.(*os.File); ok && path == standardInput {
		return f.Stat()
	}
	return os.Stat(path)
}

func (f *inputFlags) pages(s streams, progress func(int64)) iter.Seq[crawl.Page] {
	reader := crawl.Reader{Format: crawl.Format(strings.TrimPrefix(f.Format, "auto")), MaxLineSize: int(f.MaxLineSize), Progress: progress}
	return func(yield func(crawl.Page) bool) {
		for _, path := range f.Paths {
			pages := reader.Files(path)
			if path == standardInput {
				pages = reader.Stream(path, s.in)
			}
			for p := range pages {
				p.URL, p.ContentType, p.Lang = cmp.Or(p.URL, f.URL), cmp.Or(p.ContentType, f.ContentType), f.Lang
				if !yield(p) {
					return
				}
			}
		}
	}
}

// modelFlags name a model file.
type modelFlags struct {
	Model        string `short:"m" placeholder:"FILE" help:"A model to use instead of the embedded one."`
	MaxModelSize size   `group:"Limits" default:"${model}" help:"Of a model file."`
}

// load returns nil for the embedded model.
func (f *modelFlags) load() (*model.Model, error) {
	return readOptional(f.Model, func(r io.Reader) (*model.Model, error) { return model.Read(r, int64(f.MaxModelSize)) })
}

// readOptional reads the file that a flag names, and returns the zero value if it names none.
func readOptional[T any](path string, read func(io.Reader) (T, error)) (content T, err error) {
	if path == "" {
		return content, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return content, err
	}
	defer file.Close()
	if content, err = read(file); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return content, err
}

// reviewFlags say how the margin of a page or a snippet becomes a label.
type reviewFlags struct {
	Precision       float64 `group:"Decision" placeholder:"FRACTION" help:"Match only above this probability."`
	ReviewShare     float64 `group:"Decision" placeholder:"FRACTION" help:"The share of reviews in your input: about 0.005 on the open web."`
	ReviewThreshold float64 `group:"Decision" placeholder:"MARGIN" help:"Match a review only above this margin."`
}

// decisionFlags add what only pages have.
type decisionFlags struct {
	reviewFlags
	ShopShare     float64 `group:"Decision" placeholder:"FRACTION" help:"The share of shops in your input: about 0.04 on the open web."`
	ShopThreshold float64 `group:"Decision" placeholder:"MARGIN" help:"Match a shop only above this margin."`
	Mode          string  `group:"Decision" enum:"parallel,sequential" default:"parallel" help:"In sequential mode the review SVM does not judge shops."`
}

// classifierFlags are those of every command that applies a model.
type classifierFlags struct {
	inputFlags
	modelFlags
	decisionFlags
}

func (f *classifierFlags) snippetClassifier() (*snippet.Classifier, error) {
	return newSnippetClassifier(&f.sourceFlags, &f.modelFlags, &f.reviewFlags)
}

func (f *classifierFlags) pageClassifier() (*pageclass.Classifier, error) {
	m, err := f.load()
	if err != nil {
		return nil, err
	}
	o := pageclass.Options{
		Model:         m,
		Mix:           pageclass.Mix{Shop: f.ShopShare, Review: f.ReviewShare},
		Precision:     f.Precision,
		ShopThreshold: f.ShopThreshold, ReviewThreshold: f.ReviewThreshold,
		MaxPageSize: int64(f.MaxPageSize), MaxURLSize: int(f.MaxURLSize),
	}
	if f.Mode == "sequential" {
		o.Mode = pageclass.Sequential
	}
	c, err := pageclass.New(o)
	if err != nil {
		return nil, usageError{err}
	}
	return c, nil
}
