package pageclass_test

import (
	"bytes"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/train"
)

var heldOut struct {
	once  sync.Once
	model *model.Model
}

// heldOutModel has seen none of the sites in dev.jsonl, and so few of their words.
func heldOutModel(b *testing.B) *model.Model {
	b.Helper()
	manifest := testpages.CorpusFile(b, "train.jsonl")
	heldOut.once.Do(func() {
		pages, err := train.ReadPages(crawl.Reader{}.Files(manifest), train.PageOptions{})
		require.NoError(b, err)
		heldOut.model, err = pages.Train(train.DefaultPageSettings())
		require.NoError(b, err)
	})
	return heldOut.model
}

func tokenizeOnly(p testpages.Page) {
	z := html.NewTokenizer(bytes.NewReader(p.HTML))
	for kind := z.Next(); kind != html.ErrorToken; {
		kind = z.Next()
	}
}

// race times passes of judge over pages, each with a new classifier that remembers nothing,
// and after each a pass of the bare tokenizer, so that both meet the same noise.
func race(b *testing.B, o pageclass.Options, pages []testpages.Page, judge func(c *pageclass.Classifier, i int)) {
	b.Helper()
	o.Model = heldOutModel(b)
	size := 0
	for _, p := range pages {
		size += len(p.HTML)
	}
	b.SetBytes(int64(size))

	var bare time.Duration
	var allocations uint64
	var before, after runtime.MemStats
	for b.Loop() {
		b.StopTimer()
		start := time.Now()
		for _, p := range pages {
			tokenizeOnly(p)
		}
		bare += time.Since(start)
		c := newClassifier(b, o)
		runtime.GC()
		runtime.ReadMemStats(&before)
		b.StartTimer()

		for i := range pages {
			judge(c, i)
		}

		b.StopTimer()
		runtime.ReadMemStats(&after)
		allocations += after.Mallocs - before.Mallocs
		b.StartTimer()
	}
	judged := float64(b.N * len(pages))
	b.ReportMetric(judged/b.Elapsed().Seconds(), "pages/s")
	b.ReportMetric(float64(allocations)/judged, "allocs/page")
	b.ReportMetric(bare.Seconds()/b.Elapsed().Seconds(), "x-tokenizer")
}

func raceBytes(b *testing.B, o pageclass.Options, pages []testpages.Page) {
	b.Helper()
	var r bytes.Reader
	race(b, o, pages, func(c *pageclass.Classifier, i int) {
		r.Reset(pages[i].HTML)
		if _, err := c.Classify(&r, pageOf(pages[i])); err != nil {
			b.Fatal(err)
		}
	})
}

func BenchmarkClassify(b *testing.B) {
	raceBytes(b, pageclass.Options{}, testpages.Corpus(b, "dev.jsonl"))
}
