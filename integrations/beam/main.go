// Command beam classifies WARC files in an Apache Beam pipeline.
//
//	beam --input 'crawl/*.warc.gz' --output out [--extract] [--model FILE] [--runner ...]
//
// Each input file gives a shard of rows in out/rows and one of failed records in out/failed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem/s3" // beamx brings the local and gs:// ones
	"github.com/apache/beam/sdks/v2/go/pkg/beam/x/beamx"
)

func main() {
	var fn classifyFn
	input := flag.String("input", "", "a glob of WARC files or their folders (required)")
	flag.StringVar(&fn.Output, "output", "", "the folder to write to (required)")
	flag.BoolVar(&fn.Extract, "extract", false, "write the rows of pageclass extract, with each page's product")
	flag.StringVar(&fn.Settings.Model, "model", "", "a model to use instead of the embedded one")
	flag.Float64Var(&fn.Settings.ShopShare, "shop_share", 0, "the share of shops in the input")
	flag.Float64Var(&fn.Settings.ReviewShare, "review_share", 0, "the share of reviews in the input")
	flag.Float64Var(&fn.Settings.Precision, "precision", 0, "match only above this probability")
	flag.Parse()
	beam.Init()

	counts, err := run(context.Background(), *input, &fn)
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		fmt.Println(name, counts[name])
	}
	if err != nil {
		log.Fatal(err)
	}
}

// run runs the pipeline and returns its counters.
func run(ctx context.Context, input string, fn *classifyFn) (map[string]int64, error) {
	if input == "" || fn.Output == "" {
		return nil, errors.New("both --input and --output are needed")
	}
	for _, name := range []*string{&input, &fn.Output, &fn.Settings.Model} {
		var err error
		if *name, err = beamPath(*name); err != nil {
			return nil, err
		}
	}
	pipeline, scope := beam.NewPipelineWithRoot()
	// Without the reshuffle, the worker that lists the files would also read them all.
	files := beam.Reshuffle(scope, beam.ParDo(scope, listFiles, beam.Create(scope, input)))
	beam.ParDo0(scope, fn, files)

	result, err := beamx.RunWithMetrics(ctx, pipeline)
	counts := map[string]int64{}
	if err != nil || result == nil { // some runners return before the job ends
		return counts, err
	}
	for _, counter := range result.Metrics().AllMetrics().Counters() {
		if counter.Namespace() == namespace {
			counts[counter.Name()] += counter.Result()
		}
	}
	if unread := counts[unreadCounter]; unread > 0 {
		return counts, fmt.Errorf("%d of the files could not be read: see %s/failed", unread, fn.Output)
	}
	return counts, nil
}
