package main

import (
	"fmt"

	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

type exportCommand struct {
	Output   string `short:"o" required:"" placeholder:"FILE" help:"Where to write the model."`
	Snippets bool   `help:"Write the model of snippets, not that of pages."`
}

func (c *exportCommand) Run(s streams) error {
	if err := new(inputFlags).reserveOutput(s, "--output", c.Output); err != nil {
		return err
	}
	load := builtInPageModel
	if c.Snippets {
		load = builtInSnippetModel
	}
	m, err := load()
	if err != nil {
		return err
	}
	if err := m.Save(c.Output); err != nil {
		return err
	}
	fmt.Fprintf(s.err, "wrote model %s to %s\n", m.ID(), c.Output)
	return nil
}

func builtInPageModel() (*model.Model, error) {
	classifier, err := pageclass.New(pageclass.Options{})
	if err != nil {
		return nil, err
	}
	return classifier.Model(), nil
}

func builtInSnippetModel() (*model.Model, error) {
	classifier, err := snippet.New(snippet.Options{})
	if err != nil {
		return nil, err
	}
	return classifier.Model(), nil
}
