package crawl

import (
	"bytes"
	"io"
	"reflect"

	"github.com/segmentio/encoding/json"

	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// WriteJSON writes the row as one line, in one call of w.Write. No control character of the input is left in it.
func (r Row) WriteJSON(w io.Writer) error { return ExplainedRow{Row: r}.WriteJSON(w) }

// WriteJSON is as [Row.WriteJSON].
func (r ExplainedRow) WriteJSON(w io.Writer) error { return writeLine(w, r.output(), r.Kept) }

// MarshalJSON gives what WriteJSON writes, so that a failed or skipped row has no label.
func (r Row) MarshalJSON() ([]byte, error) { return marshal(r.WriteJSON) }

// MarshalJSON is as [Row.MarshalJSON].
func (r ExplainedRow) MarshalJSON() ([]byte, error) { return marshal(r.WriteJSON) }

func marshal(write func(io.Writer) error) ([]byte, error) {
	var line bytes.Buffer
	err := write(&line)
	return line.Bytes(), err
}

func writeLine[Output outputRow | outputFeatures | inputRow](w io.Writer, row Output, kept Fields) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(row); err != nil {
		return err
	}
	if kept != "" {
		encoded.Truncate(encoded.Len() - len("}\n"))
		encoded.WriteString("," + string(kept[1:]) + "\n")
	}
	_, err := w.Write(text.PrintableJSON(encoded.Bytes()))
	return err
}

// outputRow is an [ExplainedRow] or an [ExtractRow] with pointers for its optional parts, since the JSON library has no omitzero.
type outputRow struct {
	ID        string             `json:"id"`
	URL       string             `json:"url,omitempty"`
	File      string             `json:"file,omitempty"`
	Offset    *int64             `json:"offset,omitempty"`
	Length    int64              `json:"length,omitempty"`
	Label     *pageclass.Label   `json:"label,omitempty"`
	Kind      pageclass.Kind     `json:"kind,omitempty"`
	Reason    string             `json:"reason,omitempty"`
	Lang      string             `json:"lang,omitempty"`
	Charset   string             `json:"charset,omitempty"`
	Shop      *model.Score       `json:"shop,omitempty"`
	Review    *model.Score       `json:"review,omitempty"`
	Model     string             `json:"model,omitempty"`
	Error     string             `json:"error,omitempty"`
	Skipped   string             `json:"skipped,omitempty"`
	WhyShop   *model.Explanation `json:"why_shop,omitempty"`
	WhyReview *model.Explanation `json:"why_review,omitempty"`

	WhyProduct []pageclass.FactExplanation `json:"why_product,omitempty"`

	Title     string         `json:"title,omitempty"`
	Canonical string         `json:"canonical,omitempty"`
	Product   *outputProduct `json:"product,omitempty"`
}

func (r ExplainedRow) output() outputRow {
	out := outputRow{
		ID: r.ID, URL: r.URL, Error: r.Error, Skipped: r.Skipped,
		WhyShop: unlessZero(&r.WhyShop), WhyReview: unlessZero(&r.WhyReview), WhyProduct: r.WhyProduct,
	}
	if r.Place.Length > 0 {
		out.File, out.Offset, out.Length = r.Place.File, &r.Place.Offset, r.Place.Length
	}
	if r.wasRead() {
		out.Label, out.Reason, out.Lang, out.Charset, out.Model = &r.Label, r.Reason, r.Lang, r.Charset, r.Model
		out.Kind, out.Shop, out.Review = r.Kind, unlessZero(&r.Shop), unlessZero(&r.Review)
	}
	return out
}

func unlessZero[T model.Score | model.Explanation | pageclass.Rating](part *T) *T {
	if reflect.ValueOf(part).Elem().IsZero() {
		return nil
	}
	return part
}
