package train

import (
	"iter"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/labelled"
)

// CorrectOptions configure [Correct]. From is the model of pages to correct, or nil for the
// embedded one, and MaxPageSize is as in the options of a classifier.
type CorrectOptions = labelled.CorrectOptions

// Correction is the new Model, the Fixes that say what became of each page, the Failures
// of the pages that could not be read or judged, and Notes that stopped nothing.
type Correction = labelled.Correction

// Fix is one given page: its ID, the Label and Kind of its row, its results Before and After, and the Outcome.
type Fix = labelled.Fix

// Outcome is what a correction did for a page.
type Outcome = labelled.Outcome

// The outcomes. A page is right if it has its row's label, and its row's kind if the model has that kind.
const (
	Mended       = labelled.Mended
	RightAlready = labelled.RightAlready
	StillWrong   = labelled.StillWrong
)

// Correct changes a model as little as it takes to give some pages their labels and kinds. One page is enough, and a kind
// that the model lacks is added. The new model keeps the lists, calibration and rankers of the old, whose ID is its Parent.
func Correct(pages iter.Seq[crawl.Page], o CorrectOptions) (*Correction, error) {
	return labelled.Correct(pages, o)
}
