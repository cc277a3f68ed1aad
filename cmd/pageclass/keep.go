package main

import (
	"errors"
	"fmt"
	"slices"
)

// The fields that the rows of each command have themselves.
var (
	featureFields = []string{"id", "url", "error", "features"}
	snippetFields = []string{"id", "url", "error", "label", "kind", "reason", "lang", "charset", "shop", "review", "model"}
	labelFields   = slices.Concat(snippetFields, []string{"file", "offset", "length"})
	extractFields = slices.Concat(labelFields, []string{"title", "canonical", "product"})
	// A pick is an input row, so it must neither give its page twice nor seem to be labelled.
	pickFields = []string{"id", "url", "content_type", "body", "html", "path", "label", "kind"}
)

// keepFlag names the fields that go from an input row to its output row.
type keepFlag struct {
	Keep []string `placeholder:"FIELD" help:"Copy these fields of each input row to its output row."`
}

// applyTo has source keep the fields, unless one is among those that the output uses.
func (f *keepFlag) applyTo(source *sourceFlags, used []string) error {
	for _, name := range f.Keep {
		if name == "" {
			return usageError{errors.New("--keep has an empty name")}
		}
		if slices.Contains(used, name) {
			return usageError{fmt.Errorf("--keep %s: the output uses that name itself, so rename the field in the input", name)}
		}
	}
	source.kept = f.Keep
	return nil
}

// applyToPages is applyTo for input that need not be rows.
func (f *keepFlag) applyToPages(input *inputFlags, used []string) error {
	if len(f.Keep) > 0 && (input.Format == "html" || input.Format == "warc") {
		return usageError{fmt.Errorf("--keep has no effect with --format %s", input.Format)}
	}
	return f.applyTo(&input.sourceFlags, used)
}
