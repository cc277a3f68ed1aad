package main

import "io"

type listsCommand struct {
	modelFlags
}

func (c *listsCommand) Run(s streams) error {
	m, err := c.load()
	if err != nil {
		return err
	}
	if m == nil {
		if m, err = builtInPageModel(); err != nil {
			return err
		}
	}
	_, err = io.WriteString(s.out, m.Spec().Lists.String())
	return err
}
