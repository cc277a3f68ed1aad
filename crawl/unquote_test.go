package crawl

import (
	"encoding/json"
	"io"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// FuzzInlinePage holds the reading of a row's "html" to encoding/json.
func FuzzInlinePage(f *testing.F) {
	f.Add(`\\\\\\n\"\/\b\f\r\tя\u044F\uD83D\uDE00\ud83d \ude00\ud83d\u0041\\u0041`)
	f.Add(`\u12`)
	f.Fuzz(func(t *testing.T, escaped string) {
		var want string
		valid := json.Unmarshal([]byte(`"`+escaped+`"`), &want) == nil && utf8.ValidString(escaped)
		for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader} {
			body, err := Reader{}.pageOfLine(line{text: []byte(`{"html":"` + escaped + `"}`)}).Open()
			if err != nil {
				require.False(t, valid, err)
				return
			}
			got, err := io.ReadAll(wrap(body))
			if valid {
				require.NoError(t, err)
				require.Equal(t, want, string(got))
			}
		}
	})
}
