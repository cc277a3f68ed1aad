package counts

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/text"
)

// address counts the words and the shape of a page's URL. The host gives no terms: it names a site, not a kind of page.
type address struct{ words []byte }

func (a *address) read(url text.URL, charset string, w *words, m *measures) {
	url = url.WithoutIndexFile()
	if a.words = url.AppendWords(a.words[:0]); charset != skim.UTF8 && !utf8.Valid(a.words) {
		// A site writes the escapes of its addresses in the encoding of its pages.
		if enc, err := htmlindex.Get(charset); err == nil {
			a.words, _ = enc.NewDecoder().Bytes(a.words) // decoders replace what they cannot read
		}
	}
	tokens := w.reader.Split(a.words)
	w.addWithPairs(Path, tokens)

	*m.whole(urlWords) = len(tokens)
	if path := bytes.Trim(url.Path, "/"); len(path) == 0 {
		*m.whole(homePage) = 1
	} else {
		*m.whole(urlDepth) = 1 + bytes.Count(path, []byte("/"))
	}
}
