package pageclass_test

import (
	"bytes"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/pageclass"
)

// BenchmarkClassify makes warm passes over each set, for profiling. The figures that
// count, those of a fresh process, come from "go run -C bench . engine".
func BenchmarkClassify(b *testing.B) {
	c := newClassifier(b, pageclass.Options{})
	for _, set := range testpages.SpeedSets {
		b.Run(set.Name, func(b *testing.B) {
			pages, err := set.Select(testpages.Corpus(b, set.Manifest))
			require.NoError(b, err)
			b.SetBytes(testpages.Size(pages))
			var r bytes.Reader
			for b.Loop() {
				for _, p := range pages {
					r.Reset(p.HTML)
					if _, err := c.Classify(&r, pageOf(p)); err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(b.N*len(pages))/b.Elapsed().Seconds(), "pages/s")
		})
	}
}

// BenchmarkSharedClassifier shows, with -cpu 1,2, how one classifier scales over goroutines.
func BenchmarkSharedClassifier(b *testing.B) {
	c, pages := newClassifier(b, pageclass.Options{}), testpages.Corpus(b, testpages.Dev.Manifest)
	var taken atomic.Int64
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			p := pages[int(taken.Add(1))%len(pages)]
			if _, err := c.Classify(bytes.NewReader(p.HTML), pageOf(p)); err != nil {
				b.Error(err)
			}
		}
	})
}
