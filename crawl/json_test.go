package crawl

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// taggedRow is a Row without its MarshalJSON.
type taggedRow Row

// The rows are made by reflection, so a field that is missing from outputRow fails this test.
func TestRowsAreWrittenAsTheirTagsSay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		row := rapid.Make[ExplainedRow]().Draw(t, "row")
		row.Kept, row.Place = "", Place{} // which no tag describes
		row.Error, row.Skipped = "", ""
		row.ID += "<&>\b\f\x00\x7f\u009b\u2028\xff"

		var standard, want, got strings.Builder
		encoder := json.NewEncoder(&standard)
		encoder.SetEscapeHTML(false)
		require.NoError(t, encoder.Encode(struct {
			taggedRow
			WhyShop   model.Explanation `json:"why_shop,omitzero"`
			WhyReview model.Explanation `json:"why_review,omitzero"`

			WhyProduct []pageclass.FactExplanation `json:"why_product,omitempty"`
		}{taggedRow(row.Row), row.WhyShop, row.WhyReview, row.WhyProduct}))
		for _, r := range standard.String() {
			if r != '\n' && text.IsControl(r) {
				fmt.Fprintf(&want, `\u%04x`, r)
			} else {
				want.WriteRune(r)
			}
		}
		require.NoError(t, row.WriteJSON(&got))
		require.Equal(t, want.String(), got.String())
	})
}
