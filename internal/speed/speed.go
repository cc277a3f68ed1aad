// Package speed times a classifier on the pages of a crawl.
package speed

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/pageclass"
)

// Figures are how fast pages were classified on one core, apart from reading and decompressing them.
type Figures struct {
	Pages    int
	Bytes    int64
	Elapsed  time.Duration
	P50, P99 time.Duration // of one page
	// Failures are the inputs that could not be read.
	Failures []error
}

// Measure times the classification of each page once, from memory. It holds one page at a time, of at most maxSize bytes.
func Measure(c *pageclass.Classifier, pages iter.Seq[crawl.Page], maxSize int64) Figures {
	var s Figures
	var times []time.Duration
	var html bytes.Buffer
	for p := range pages {
		if p.Skipped != "" {
			continue
		}
		html.Reset()
		err := p.Load(&html, maxSize)
		size, start := html.Len(), time.Now()
		if err == nil {
			_, err = c.Classify(&html, p.Page)
		}
		elapsed := time.Since(start)
		if err != nil {
			s.Failures = append(s.Failures, fmt.Errorf("%s: %w", p.ID, err))
			continue
		}
		s.Bytes, s.Elapsed, times = s.Bytes+int64(size), s.Elapsed+elapsed, append(times, elapsed)
	}
	if s.Pages = len(times); s.Pages > 0 {
		slices.Sort(times)
		s.P50, s.P99 = times[s.Pages/2], times[s.Pages*99/100]
	}
	return s
}
