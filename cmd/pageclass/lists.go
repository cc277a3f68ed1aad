package main

import (
	"io"

	"github.com/pageclass/pageclass/pageclass"
)

type listsCommand struct {
	modelFlags
}

func (c *listsCommand) Run(s streams) error {
	m, err := c.load()
	if err != nil {
		return err
	}
	if m == nil {
		classifier, err := pageclass.New(pageclass.Options{})
		if err != nil {
			return err
		}
		m = classifier.Model()
	}
	_, err = io.WriteString(s.out, m.Spec().Lists.String())
	return err
}
