package main

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/pageclass/pageclass/internal/speed"
)

type benchCommand struct {
	classifierFlags
}

func (c *benchCommand) Run(s streams) error {
	classifier, err := c.pageClassifier()
	if err != nil {
		return err
	}
	timed := speed.Measure(classifier, c.pages(s, nil), int64(c.MaxPageSize))
	inputErr := s.warnAll(timed.Failures)
	if timed.Pages == 0 {
		return errors.New("there is no page to time")
	}
	seconds, megabytes := timed.Elapsed.Seconds(), float64(timed.Bytes)/1e6
	_, err = fmt.Fprintf(s.out, "%d pages, %.1f MB, one core: %.0f pages/s, %.0f MB/s, p50 %v, p99 %v\n", timed.Pages, megabytes,
		float64(timed.Pages)/seconds, megabytes/seconds, timed.P50.Round(time.Microsecond), timed.P99.Round(time.Microsecond))
	return cmp.Or(err, inputErr)
}
