package main

import (
	"iter"

	"github.com/pageclass/pageclass/crawl"
)

type classifyCommand struct {
	classifierFlags
	rowFlags
}

func (c *classifyCommand) Run(s streams) error {
	classifier, err := c.pageClassifier()
	if err != nil {
		return err
	}
	return labelFormat.write(s, &c.rowFlags, c.Paths, func(s streams, progress func(int64)) iter.Seq[crawl.Row] {
		return crawl.Classify(classifier, c.pages(s, progress))
	})
}
