package crawl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/pageclass/pageclass/internal/text"
)

// WriteJSON writes the row as one line, in one call of w.Write. No control character of the input is left in it.
func (r Row) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

// WriteJSON is as [Row.WriteJSON].
func (r ExplainedRow) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

func writeJSON[R Row | ExplainedRow](w io.Writer, row R) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(row); err != nil {
		return err
	}
	line := encoded.Bytes()
	// JSON escapes only the control characters of ASCII.
	if needsEscape := func(r rune) bool { return r > '~' && text.IsControl(r) }; bytes.ContainsFunc(line, needsEscape) {
		line = nil
		for _, r := range encoded.String() {
			if needsEscape(r) {
				line = fmt.Appendf(line, `\u%04x`, r)
			} else {
				line = utf8.AppendRune(line, r)
			}
		}
	}
	_, err := w.Write(line)
	return err
}
