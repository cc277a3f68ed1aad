package testpages

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

// Set is a part of the corpus on which speed is measured.
type Set struct {
	Name     string
	Manifest string

	keep          func(Page) bool // nil keeps all
	inWindows1251 bool
}

// Dev is the set that stands for the pages of a crawl.
var Dev = Set{Name: "dev", Manifest: "dev.jsonl"}

// SpeedSets are [Dev] and the sets that load the engine in other ways.
var SpeedSets = []Set{
	Dev,
	{Name: "russian", Manifest: Dev.Manifest, keep: isRussian},
	{Name: "windows-1251", Manifest: Dev.Manifest, keep: isRussian, inWindows1251: true},
	{Name: "wide", Manifest: "wide-dev.jsonl"},
	{Name: "other-languages", Manifest: "wide-dev.jsonl", keep: func(p Page) bool { return p.Lang != "en" && p.Lang != "ru" }},
	{Name: "under-30KB", Manifest: Dev.Manifest, keep: func(p Page) bool { return len(p.HTML) < 30_000 }},
}

func isRussian(p Page) bool { return p.Lang == "ru" }

// Select makes the set from the pages of its manifest, which it leaves as they are.
func (s Set) Select(listed []Page) (pages []Page, err error) {
	for _, p := range listed {
		if s.keep != nil && !s.keep(p) {
			continue
		}
		if s.inWindows1251 {
			p.ContentType = "text/html; charset=windows-1251"
			if p.HTML, err = encoding.ReplaceUnsupported(charmap.Windows1251.NewEncoder()).Bytes(p.HTML); err != nil {
				return nil, err
			}
		}
		pages = append(pages, p)
	}
	return pages, nil
}

// Size returns the bytes of HTML in all the pages.
func Size(pages []Page) (size int64) {
	for _, p := range pages {
		size += int64(len(p.HTML))
	}
	return size
}
