package counts

import (
	"bytes"

	"github.com/pageclass/pageclass/internal/text"
)

// address counts the words and the shape of a page's URL. The host gives no terms: it names a site, not a kind of page.
type address struct{ words []byte }

func (a *address) read(url text.URL, w *words, m *measures) {
	a.words = url.AppendWords(a.words[:0])
	tokens := w.reader.Split(a.words)
	w.addWithPairs(Path, tokens)

	*m.whole(urlWords) = len(tokens)
	if path := bytes.Trim(url.Path, "/"); len(path) == 0 {
		*m.whole(homePage) = 1
	} else {
		*m.whole(urlDepth) = 1 + bytes.Count(path, []byte("/"))
	}
}
