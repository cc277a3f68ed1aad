package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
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

func init() { register.DoFn2x1[context.Context, fileio.ReadableFile, error](&classifyFn{}) }

const namespace = "pageclass"

// classifyFn turns one WARC file into its two shards. No row is shuffled, and a retry writes the same files again.
type classifyFn struct {
	Output   string
	Settings settings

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

// ProcessElement is called by Beam for each file.
func (fn *classifyFn) ProcessElement(ctx context.Context, file fileio.ReadableFile) error {
	in, err := file.Open(ctx)
	if err != nil {
		return err
	}
	defer in.Close()

	// A crawl's files are about a gigabyte each, and their rows about ten megabytes.
	var rows, failed bytes.Buffer
	source, name := &watchedReader{Reader: in}, file.Metadata.Path
	for row := range crawl.Classify(fn.classifier, crawl.Reader{Format: crawl.WARC}.Stream(name, source)) {
		counter := "skipped"
		switch {
		case row.Error != "":
			counter, err = "failed", row.WriteJSON(&failed)
		case row.Result != nil:
			counter, err = row.Label.String(), row.WriteJSON(&rows)
		}
		if err != nil {
			return err
		}
		beam.NewCounter(namespace, counter).Inc(ctx, 1)
	}
	if source.err != nil {
		return fmt.Errorf("%s: %w", name, source.err)
	}

	hash := sha256.Sum256([]byte(name)) // files in different folders may share a name
	shard, folder := fmt.Sprintf("%s-%x.jsonl", path.Base(name), hash[:6]), strings.TrimSuffix(fn.Output, "/")
	return errors.Join(write(ctx, folder+"/rows/"+shard, rows.Bytes()), write(ctx, folder+"/failed/"+shard, failed.Bytes()))
}

// watchedReader keeps a fault of the storage, which a retry may get past, from passing for damage in the file.
type watchedReader struct {
	io.Reader
	err error
}

func (r *watchedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		r.err = err
	}
	return n, err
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
