package crawl

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzUnquoter holds the pieces to encoding/json, with the cut at any byte.
func FuzzUnquoter(f *testing.F) {
	const tricky = `\\\\\\n\"я\u044F\uD83D\uDE00\ud83d\ude00\\u0041 plain text\u0041\u0042\\`
	for cut := range len(tricky) {
		f.Add(tricky, uint8(cut))
	}
	f.Fuzz(func(t *testing.T, escaped string, cut uint8) {
		escaped = strings.Repeat("a", pieceSize-int(cut)) + escaped
		var want string
		if json.Unmarshal([]byte(`"`+escaped+`"`), &want) != nil {
			t.Skip()
		}
		got, err := io.ReadAll(&unquoter{rest: []byte(escaped)})
		require.NoError(t, err)
		require.Equal(t, want[pieceSize-int(cut):], string(got[pieceSize-int(cut):]))
	})
}
