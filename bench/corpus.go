package main

import (
	"path/filepath"

	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/pageclass"
)

type page = testpages.Page

// known is what a crawler knows of a page besides its HTML.
func known(p page) pageclass.Page { return pageclass.Page{URL: p.URL, ContentType: p.ContentType} }

func megabytesOf(pages []page) float64 { return float64(testpages.Size(pages)) / 1e6 }

// corpus reads each manifest once.
type corpus struct {
	folder string
	loaded map[string][]page
}

func (c *corpus) path(manifest string) string { return filepath.Join(c.folder, manifest) }

func (c *corpus) pages(manifest string) (pages []page, err error) {
	if c.loaded[manifest] == nil {
		c.loaded[manifest], err = testpages.ReadManifest(c.path(manifest))
	}
	return c.loaded[manifest], err
}
