package main

import (
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/alecthomas/kong"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

var limitDefaults = kong.Vars{
	"page":    size(pageclass.DefaultMaxPageSize).String(),
	"line":    size(crawl.DefaultMaxLineSize).String(),
	"snippet": size(snippet.DefaultMaxSize).String(),
	"url":     size(pageclass.DefaultMaxURLSize).String(),
	"model":   size(model.DefaultMaxSize).String(),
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
	Precision       fraction `group:"Decision" placeholder:"FRACTION" help:"Match only above this probability."`
	ReviewShare     fraction `group:"Decision" placeholder:"FRACTION" help:"The share of reviews in your input, if it is unusual."`
	ReviewThreshold *float64 `group:"Decision" placeholder:"MARGIN" help:"Match a review only above this margin, whatever the share and the precision."`
}

// threshold returns a flag as the options of a classifier take it.
func threshold(flag *float64) float64 {
	if flag == nil {
		return 0
	}
	return cmp.Or(*flag, pageclass.ZeroThreshold)
}

// decisionFlags add what only pages have.
type decisionFlags struct {
	reviewFlags
	ShopShare     fraction `group:"Decision" placeholder:"FRACTION" help:"The share of shops in your input, if it is unusual."`
	ShopThreshold *float64 `group:"Decision" placeholder:"MARGIN" help:"Match a shop only above this margin, whatever the share and the precision."`
	Mode          string   `group:"Decision" enum:"parallel,sequential" default:"parallel" help:"In sequential mode the review SVM does not judge shops."`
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
	o, err := f.pageOptions()
	if err != nil {
		return nil, err
	}
	return newPageClassifier(o)
}

func (f *classifierFlags) pageOptions() (pageclass.Options, error) {
	m, err := f.load()
	o := pageclass.Options{
		Model:         m,
		Mix:           pageclass.Mix{Shop: float64(f.ShopShare), Review: float64(f.ReviewShare)},
		Precision:     float64(f.Precision),
		ShopThreshold: threshold(f.ShopThreshold), ReviewThreshold: threshold(f.ReviewThreshold),
		MaxPageSize: int64(f.MaxPageSize), MaxURLSize: int(f.MaxURLSize),
	}
	if f.Mode == "sequential" {
		o.Mode = pageclass.Sequential
	}
	return o, err
}

func newPageClassifier(o pageclass.Options) (*pageclass.Classifier, error) {
	c, err := pageclass.New(o)
	if err != nil {
		return nil, usageError{err}
	}
	return c, nil
}
