package labelled

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/s2"
	"golang.org/x/net/html"

	"github.com/pageclass/pageclass/pageclass"
)

// storedPage is a page kept in memory until a fold judges it.
type storedPage struct {
	about      pageclass.Page
	compressed []byte
}

func store(page []byte, about pageclass.Page) storedPage {
	return storedPage{about, bytes.Clone(s2.Encode(nil, page))} // Encode's own buffer is as large as the page
}

// The alterations are those that collectors make when they store pages.
const (
	urlDropped = iota
	scriptsStripped
)

var pageAlterations = []string{urlDropped: "the URL dropped", scriptsStripped: "scripts stripped"}

// altered returns the page with the alteration of that index, if there is one.
func (p storedPage) altered(alteration int) (io.Reader, pageclass.Page, error) {
	page, err := s2.Decode(nil, p.compressed)
	if err != nil {
		return nil, p.about, err
	}
	switch alteration {
	case urlDropped:
		p.about.URL = ""
	case scriptsStripped:
		page = stripScripts(page)
	}
	return bytes.NewReader(page), p.about, nil
}

func stripScripts(page []byte) []byte {
	kept := make([]byte, 0, len(page))
	inScript := false
	for z := html.NewTokenizer(bytes.NewReader(page)); ; {
		kind := z.Next()
		if kind == html.ErrorToken {
			return kept
		}
		raw := z.Raw()
		const opener = "<script"
		if kind == html.StartTagToken && len(raw) > len(opener) && bytes.EqualFold(raw[:len(opener)], []byte(opener)) {
			name, _ := z.TagName()
			inScript = string(name) == opener[1:]
		}
		if !inScript {
			kept = append(kept, raw...)
		}
		inScript = inScript && kind != html.EndTagToken
	}
}
