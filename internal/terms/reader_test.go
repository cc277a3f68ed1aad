package terms

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

// FuzzReader holds the reader's shortcuts, and what it remembers, to scanning and stemming each word.
func FuzzReader(f *testing.F) {
	f.Add("Sixteen-lettered internationalisation: достопримечательностями ку\u00ADпить G400, $5. abcdefghijklmnopé\xFF «цена»")
	f.Fuzz(func(t *testing.T, s string) {
		d := NewDictionary(model.Lists{}, nil, "", 0)
		var want []ID
		b := []byte(s)
		for kind, start, end := text.Scan(b, 0); kind != text.None; kind, start, end = text.Scan(b, end) {
			if word := string(text.AppendFolded(nil, b[start:end])); kind == text.Word && len([]rune(word)) <= maxWordLetters {
				want = append(want, d.ID(text.Stem(word)))
			}
		}
		d.Close()
		d.LearnRoots()
		r := newReader(d, 4)
		for range 2 {
			var got []ID
			for _, token := range r.Split(b) {
				if token.Letters > 0 && token.Letters <= maxWordLetters {
					got = append(got, token.ID)
				}
			}
			require.Equal(t, want, got)
		}
	})
}
