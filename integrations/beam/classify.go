package main

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/fileio"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

func init() { register.DoFn2x1[context.Context, string, error](&classifyFn{}) }

// The counters, besides one for each label.
const (
	namespace      = "pageclass"
	skippedCounter = "skipped"
	failedCounter  = "failed"
	unreadCounter  = "unread_files"
)

// classifyFn turns one WARC file into its two shards. No row is shuffled, and a retry writes the same files again.
type classifyFn struct {
	Output   string
	Settings settings
	Extract  bool

	classifier *pageclass.Classifier
}

type settings struct {
	Model                             string
	ShopShare, ReviewShare, Precision float64
}

// classifiers are shared by all the instances of classifyFn in a worker.
var classifiers = struct {
	sync.Mutex
	loaded map[settings]*pageclass.Classifier
}{loaded: map[settings]*pageclass.Classifier{}}

// Setup is called by Beam for each instance.
func (fn *classifyFn) Setup(ctx context.Context) (err error) {
	classifiers.Lock()
	defer classifiers.Unlock()
	if classifiers.loaded[fn.Settings] == nil {
		classifiers.loaded[fn.Settings], err = fn.Settings.load(ctx)
	}
	fn.classifier = classifiers.loaded[fn.Settings]
	return err
}

func (s settings) load(ctx context.Context) (*pageclass.Classifier, error) {
	o := pageclass.Options{Mix: pageclass.Mix{Shop: s.ShopShare, Review: s.ReviewShare}, Precision: s.Precision}
	if s.Model != "" {
		file, err := fileio.ReadableFile{Metadata: fileio.FileMetadata{Path: s.Model}}.Open(ctx)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if o.Model, err = model.Read(file, model.DefaultMaxSize); err != nil {
			return nil, fmt.Errorf("%s: %w", s.Model, err)
		}
	}
	return pageclass.New(o)
}

// ProcessElement is called by Beam for each file. One that cannot be read gets an error row, and the rest go on.
func (fn *classifyFn) ProcessElement(ctx context.Context, name string) error {
	outcome, err := classifyWithRetries(ctx, fn.judge, name)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		outcome = newShards()
		outcome.counts[unreadCounter]++
		if err := outcome.add(crawl.ExtractRow{Row: crawl.Row{ID: name, Error: err.Error()}}); err != nil {
			return err
		}
	}
	for counter, count := range outcome.counts {
		beam.NewCounter(namespace, counter).Inc(ctx, count)
	}

	hash := sha256.Sum256([]byte(name)) // files in different folders may share a name
	shard, folder := fmt.Sprintf("%s-%x.jsonl", path.Base(name), hash[:6]), strings.TrimSuffix(fn.Output, "/")
	return errors.Join(write(ctx, folder+"/rows/"+shard, outcome.rows.Bytes()), write(ctx, folder+"/failed/"+shard, outcome.failed.Bytes()))
}

func (fn *classifyFn) judge(p crawl.Page) crawl.ExtractRow {
	if fn.Extract {
		return p.Extract(fn.classifier)
	}
	return crawl.ExtractRow{Row: p.Classify(fn.classifier)}
}

// write makes a shard appear whole or not at all.
func write(ctx context.Context, name string, content []byte) error {
	fs, err := filesystem.New(ctx, name)
	if err != nil {
		return err
	}
	defer fs.Close()
	unfinished := name + "." + rand.Text() + ".tmp" // two attempts may run at once
	if err := filesystem.Write(ctx, fs, unfinished, content); err != nil {
		return err
	}
	return filesystem.Rename(ctx, fs, unfinished, name)
}
