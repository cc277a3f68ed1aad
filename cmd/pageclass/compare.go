package main

import (
	"fmt"

	"github.com/pageclass/pageclass/train"
)

func (c *evalCommand) compare(s streams) (*train.Comparison, error) {
	if c.Snippets {
		tested, against, err := bothClassifiers(c, (*classifierFlags).snippetClassifier)
		if err != nil {
			return nil, err
		}
		return train.CompareSnippets(tested, against, c.snippets(s, nil))
	}
	tested, against, err := bothClassifiers(c, (*classifierFlags).pageClassifier)
	if err != nil {
		return nil, err
	}
	facts, err := readOptional(c.Facts, train.ReadFacts)
	if err != nil {
		return nil, err
	}
	return train.ComparePages(tested, against, c.pages(s, nil), facts)
}

// bothClassifiers differ only in their models: the limits and the flags of the decision apply to both.
func bothClassifiers[C any](c *evalCommand, build func(*classifierFlags) (*C, error)) (tested, against *C, err error) {
	if tested, err = build(&c.classifierFlags); err != nil {
		return nil, nil, err
	}
	flags := c.classifierFlags
	flags.Model = modelFile(c.Against)
	if against, err = build(&flags); err != nil {
		return nil, nil, fmt.Errorf("--against: %w", err)
	}
	return tested, against, nil
}
