package main

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/pageclass/pageclass/crawl"
)

type benchCommand struct {
	classifierFlags
}

func (c *benchCommand) Run(s streams) error {
	classifier, err := c.pageClassifier()
	if err != nil {
		return err
	}
	speed := crawl.Measure(classifier, c.pages(s, nil), int64(c.MaxPageSize))
	inputErr := s.warnAll(speed.Failures)
	if speed.Pages == 0 {
		return errors.New("there is no page to time")
	}
	seconds, megabytes := speed.Elapsed.Seconds(), float64(speed.Bytes)/1e6
	_, err = fmt.Fprintf(s.out, "%d pages, %.1f MB, one core: %.0f pages/s, %.0f MB/s, p50 %v, p99 %v\n", speed.Pages, megabytes,
		float64(speed.Pages)/seconds, megabytes/seconds, speed.P50.Round(time.Microsecond), speed.P99.Round(time.Microsecond))
	return cmp.Or(err, inputErr)
}
