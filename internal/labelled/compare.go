package labelled

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/fit"
	"github.com/pageclass/pageclass/internal/limit"
	"github.com/pageclass/pageclass/internal/parallel"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

// ComparePages judges each page with two classifiers, on all cores. It scores what they extract too, unless f is nil.
func ComparePages(tested, against *pageclass.Classifier, pages iter.Seq[crawl.Page], f *Facts) (*evaluate.Comparison, error) {
	c := newComparer(tested.Model(), against.Model(), fit.PageClasses)
	withFacts := map[string]bool{}
	for pair := range crawl.Map(pages, func(p crawl.Page) judgedPair { return f.judgeTwice(tested, against, p) }) {
		if c.add(pair); f.has(pair.ID) {
			withFacts[pair.ID] = true
		}
	}
	if f != nil {
		c.Failures, c.Notes = slices.Concat(f.failures, c.Failures), f.noteUnused(withFacts)
	}
	return c.finish()
}

// CompareSnippets judges each snippet with two classifiers, on all cores.
func CompareSnippets(tested, against *snippet.Classifier, snippets iter.Seq[crawl.Snippet]) (*evaluate.Comparison, error) {
	c := newComparer(tested.Model(), against.Model(), fit.SnippetClasses)
	for pair := range parallel.Map(snippets, func(s crawl.Snippet) judgedPair {
		return judgedPair{judgedRow{Row: s.Classify(tested), notes: s.Notes}, evaluate.Verdict{Result: s.Classify(against).Result}}
	}) {
		c.add(pair)
	}
	return c.finish()
}

// judgedPair is a row as the model under test judged it, with the other model's verdict.
type judgedPair struct {
	judgedRow
	against evaluate.Verdict
}

// judgeTwice opens the page once, which is all that a stream allows.
func (f *Facts) judgeTwice(tested, against *pageclass.Classifier, p crawl.Page) (pair judgedPair) {
	pair.judgedRow = judgePage(p, func(page io.Reader) (v evaluate.Verdict, err error) {
		var seen bytes.Buffer // bounded by the classifier's limit
		if v, err = f.verdict(tested, io.TeeReader(page, &seen), p); err == nil {
			pair.against, err = f.verdict(against, io.MultiReader(&seen, page), p)
		}
		return v, err
	})
	return pair
}

// comparer builds a comparison in memory that grows only with the labelled rows.
type comparer struct {
	evaluate.Comparison
	unjudged map[evaluate.Aspect]int
}

func newComparer(tested, against *model.Model, classes []pageclass.Label) *comparer {
	return &comparer{
		evaluate.Comparison{Model: newReport(tested, classes), Against: newReport(against, classes), Shifts: map[evaluate.Shift]int{}},
		map[evaluate.Aspect]int{},
	}
}

func (c *comparer) add(pair judgedPair) {
	known, labelErr := newCase(pair.ID, pair.URL, pair.notes, c.Model.Classes)
	isLabelled := pair.notes.Label != ""
	switch {
	case pair.Skipped != "":
	case pair.Error != "":
		c.fail(pair.failure())
	case isLabelled && labelErr != nil:
		c.fail(labelErr)
	default:
		c.Inputs++
		tested, against := pair.verdict().Of(known), pair.against.Of(known)
		if isLabelled {
			c.Model.Cases, c.Against.Cases = append(c.Model.Cases, tested), append(c.Against.Cases, against)
		}
		if change, changed := evaluate.ChangeOf(tested, against); changed {
			c.addChange(change)
		}
	}
}

func (c *comparer) fail(err error) {
	if c.Failed++; c.Failed <= evaluate.MaxListed {
		c.Failures = append(c.Failures, err)
	}
}

func (c *comparer) addChange(change evaluate.Change) {
	c.Shifts[change.Shift]++
	if change.Effect == evaluate.Unjudged {
		if c.unjudged[change.Aspect]++; c.unjudged[change.Aspect] > evaluate.MaxListed {
			return
		}
	}
	change.ID = fmt.Sprintf("%.*s", limit.DefaultURLSize, change.ID) // a row's id may be as long as its line
	c.Changes = append(c.Changes, change)
}

func (c *comparer) finish() (*evaluate.Comparison, error) {
	if c.Inputs == 0 {
		return nil, becauseOf("there is no input to compare on", c.Failures)
	}
	if c.Failed > evaluate.MaxListed {
		c.Notes = append(c.Notes, fmt.Sprintf("%d inputs failed, and only the first %d are named", c.Failed, evaluate.MaxListed))
	}
	return &c.Comparison, nil
}
