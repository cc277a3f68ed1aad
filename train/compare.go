package train

import (
	"io"
	"iter"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/labelled"
	"github.com/pageclass/pageclass/internal/report"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

// Comparison is how two models judged the same inputs. Model and Against are their reports on those that have a label,
// and Changes are the inputs on which they disagree. Its methods are F1Difference, ErrorDifference and Count.
type Comparison = evaluate.Comparison

// Difference is a figure of the model under test less that of the other: its Value, and a 95% interval from Low to High.
type Difference = evaluate.Difference

// Change is an input whose Aspect changed From the other model's answer To that of the model under test, with an Effect.
type Change = evaluate.Change

// The aspects of a [Change]. A kind counts as changed where the label is the same, and both models name a kind.
const (
	OfLabel = evaluate.OfLabel
	OfKind  = evaluate.OfKind
)

// The effects of a [Change]. It is ChangeUnjudged where the input's row does not state the aspect that changed.
const (
	ChangeMended     = evaluate.Mended
	ChangeBroken     = evaluate.Broken
	ChangeStillWrong = evaluate.StillWrong
	ChangeUnjudged   = evaluate.Unjudged
)

// ComparePages judges pages with two classifiers, on all cores, and reads each page once. Pages need no labels, and
// memory grows only with those that have one. Unless facts is nil, it also scores what the classifiers extract.
func ComparePages(tested, against *pageclass.Classifier, pages iter.Seq[crawl.Page], facts *Facts) (*Comparison, error) {
	return labelled.ComparePages(tested, against, pages, facts)
}

// CompareSnippets is [ComparePages] for snippets.
func CompareSnippets(tested, against *snippet.Classifier, snippets iter.Seq[crawl.Snippet]) (*Comparison, error) {
	return labelled.CompareSnippets(tested, against, snippets)
}

// WriteComparisonHTML is [WriteHTML] for a comparison.
func WriteComparisonHTML(w io.Writer, c *Comparison) error { return report.Compare(c).WriteHTML(w) }

// WriteComparisonJSON is [WriteJSON] for a comparison.
func WriteComparisonJSON(w io.Writer, c *Comparison) error { return report.Compare(c).WriteJSON(w) }
