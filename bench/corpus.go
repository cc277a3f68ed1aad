package main

import (
	"path/filepath"

	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/pageclass"
)

type page = testpages.Page

// known is what a crawler knows of a page besides its HTML.
func known(p page) pageclass.Page { return pageclass.Page{URL: p.URL, ContentType: p.ContentType} }

// knownWithKind adds the page's true kind, so that its facts are sought whatever the classifier says.
func knownWithKind(p page) pageclass.Page {
	about := known(p)
	about.Kind = pageclass.Kind(p.Kind)
	return about
}

func megabytesOf(pages []page) float64 { return float64(testpages.Size(pages)) / 1e6 }

// Every contender that learns is trained on the first manifests, and all are scored on the second.
var (
	trainingManifests = []string{"train.jsonl", "wide-train.jsonl"}
	scoringManifests  = []string{"dev.jsonl", "wide-dev.jsonl"}
)

// corpus reads each manifest once.
type corpus struct {
	folder string
	loaded map[string][]page
}

func (c *corpus) path(manifest string) string { return filepath.Join(c.folder, manifest) }

func (c *corpus) paths(manifests []string) (paths []string) {
	for _, manifest := range manifests {
		paths = append(paths, c.path(manifest))
	}
	return paths
}

func (c *corpus) pages(manifests ...string) (pages []page, err error) {
	for _, manifest := range manifests {
		if c.loaded[manifest] == nil {
			if c.loaded[manifest], err = testpages.ReadManifest(c.path(manifest)); err != nil {
				return nil, err
			}
		}
		pages = append(pages, c.loaded[manifest]...)
	}
	return pages, nil
}
