// Package labelled takes the labelled rows of a crawl to fitting and to evaluation.
package labelled

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/fit"
	"github.com/pageclass/pageclass/pageclass"
)

// Rows is what is known of labelled rows besides their content.
type Rows struct {
	// Cases are the rows that were read, in order.
	Cases []evaluate.Case
	// Failures has an error for each row that could not be read.
	Failures []error
	// PartSizes is how many of the cases each part of the input gave.
	PartSizes []int
}

func (r *Rows) startPart() { r.PartSizes = append(r.PartSizes, 0) }

func (r *Rows) add(c evaluate.Case) {
	r.Cases = append(r.Cases, c)
	r.PartSizes[len(r.PartSizes)-1]++
}

func (r *Rows) fail(id string, err error) {
	r.Failures = append(r.Failures, fmt.Errorf("%s: %w", id, err))
}

// newCase reads the notes of a row, whose label must be Other or one of classes.
func newCase(id, url string, notes crawl.Notes, classes []pageclass.Label) (evaluate.Case, error) {
	c := evaluate.Case{
		ID: id, URL: url, File: notes.File, Site: siteOf(id, url, notes), Set: notes.Set, Borderline: notes.Borderline,
		Kind: strings.ToLower(strings.TrimSpace(notes.Kind)), Lang: fit.Language(notes.Lang),
	}
	err := c.Truth.UnmarshalText([]byte(notes.Label))
	if err == nil && (c.Truth == pageclass.Other || slices.Contains(classes, c.Truth)) {
		return c, nil
	}
	wanted := append(slices.Clone(classes), pageclass.Other)
	if notes.Label == "" {
		return c, fmt.Errorf(`%s has no label: give JSON Lines rows whose "label" is one of %v`, id, wanted)
	}
	return c, fmt.Errorf("%s has the label %q, which is not one of %v", id, notes.Label, wanted)
}

// siteOf makes an input with no site or URL a site of its own.
func siteOf(id, url string, notes crawl.Notes) string { return cmp.Or(notes.SiteOf(url), id) }
