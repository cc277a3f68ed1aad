package main

import "github.com/pageclass/pageclass/crawl"

type classifyCommand struct {
	classifierFlags
	rowFlags
}

func (c *classifyCommand) Run(s streams) error {
	classifier, err := c.pageClassifier()
	if err != nil {
		return err
	}
	return c.writeRows(s, s.out, crawl.Classify(classifier, c.pages(s, nil)), func() {})
}
