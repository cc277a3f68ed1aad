package main

import "github.com/pageclass/pageclass/crawl"

type classifyCommand struct {
	classifierFlags
	filterFlags
}

func (c *classifyCommand) Run(s streams) error {
	return labelFormat.filter(s, &c.classifierFlags, &c.filterFlags, crawl.Page.Classify)
}
