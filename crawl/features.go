package crawl

import (
	"io"

	"github.com/pageclass/pageclass/features"
	"github.com/pageclass/pageclass/pageclass"
)

// FeatureRow is the features of one input. As JSON it is a line of `pageclass features`.
type FeatureRow struct {
	// Row's Result is zero. Where it has an Error or is Skipped, there are no Features.
	Row
	Features features.Set `json:"features,omitzero"`
	Notes    Notes        `json:"-"`
}

// Features reads the features of the page.
func (p Page) Features(r features.Reader) FeatureRow {
	row := FeatureRow{Notes: p.Notes}
	row.Row = p.row(func(body io.Reader) (_ pageclass.Result, err error) {
		row.Features, err = r.Read(body, p.Page)
		return pageclass.Result{}, err
	})
	row.Place = Place{}
	return row
}

// WriteJSON is as [Row.WriteJSON]. The features are sorted by name.
func (r FeatureRow) WriteJSON(w io.Writer) error {
	if !r.wasRead() {
		return r.Row.WriteJSON(w)
	}
	return writeLine(w, outputFeatures{r.ID, r.Features}, r.Kept)
}

// MarshalJSON is as [Row.MarshalJSON].
func (r FeatureRow) MarshalJSON() ([]byte, error) { return marshal(r.WriteJSON) }

type outputFeatures struct {
	ID       string       `json:"id"`
	Features features.Set `json:"features"`
}
