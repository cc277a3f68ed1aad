package train

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"golang.org/x/net/html"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/features"
	"github.com/pageclass/pageclass/internal/limit"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// Pages is labelled pages, read and ready for training.
type Pages struct{ data *dataset }

var pageClasses = []pageclass.Label{features.ShopClass: pageclass.Shop, features.ReviewClass: pageclass.Review}

// PageOptions configure the reading of labelled pages. The zero value is ready to use.
type PageOptions struct {
	// Lists replace the built-in lists of the same names. Any others are new cues.
	Lists model.Lists
	// MaxPageSize is as in [pageclass.Options].
	MaxPageSize int64
}

// ReadPages extracts the features of labelled pages. A missing or unknown label is an
// error. A page that cannot be read is left out, and listed by [Pages.Failures].
func ReadPages(pages iter.Seq[crawl.Page], o PageOptions) (*Pages, error) {
	d, err := readPages(o, pages)
	if err != nil {
		return nil, err
	}
	return &Pages{d}, nil
}

// readPages reads several parts into one dataset, whose examples know their part.
func readPages(o PageOptions, parts ...iter.Seq[crawl.Page]) (*dataset, error) {
	lists, err := features.BuiltInLists()
	if err != nil {
		return nil, err
	}
	maps.Copy(lists, o.Lists)
	d := newDataset(features.ModelSchema, lists, pageClasses...)
	d.alterations = []string{"URL dropped", "scripts stripped", "cut in half"}
	extractor := features.NewExtractor(features.NewVocabulary(d.dict))

	for _, pages := range parts {
		if err := d.addPages(pages, extractor, cmp.Or(o.MaxPageSize, pageclass.DefaultMaxPageSize)); err != nil {
			return nil, err
		}
		d.part++
	}
	d.seal(minFeatureSites)
	return d, nil
}

func (d *dataset) addPages(pages iter.Seq[crawl.Page], x *features.Extractor, maxSize int64) error {
	for p := range crawl.Map(pages, func(p crawl.Page) loadedPage { return load(p, maxSize) }) {
		if p.Skipped != "" {
			continue
		}
		if p.Err != nil {
			d.failures = append(d.failures, fmt.Errorf("%s: %w", p.ID, p.Err))
			continue
		}
		c, err := newCase(p.ID, p.URL, p.Notes, pageClasses)
		if err != nil {
			return err
		}
		views, lang, err := p.extract(x)
		if err != nil {
			return err
		}
		c.Lang = cmp.Or(c.Lang, lang.String())
		d.add(c, append(p.digest[:], p.ContentType...), views)
	}
	return nil
}

// loadedPage is a page with the work on it that needs no dictionary, and so runs on all cores.
type loadedPage struct {
	crawl.Page
	html, withoutScripts []byte
	digest               [sha256.Size]byte
}

func load(page crawl.Page, maxSize int64) loadedPage {
	p := loadedPage{Page: page}
	body, err := p.Open()
	if p.Err = err; err != nil {
		return p
	}
	defer body.Close()
	limited := limit.NewReader(body, "page", maxSize)
	if p.html, p.Err = io.ReadAll(&limited); p.Err == nil {
		p.withoutScripts, p.digest = stripScripts(p.html), sha256.Sum256(p.html)
	}
	return p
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

// extract returns the counts of the page and of copies altered as collectors
// alter pages, so that how a page was collected cannot predict its class.
func (p *loadedPage) extract(x *features.Extractor) (views [][]terms.Count, lang text.Language, err error) {
	for i, view := range []struct {
		html []byte
		url  string
	}{{p.html, p.URL}, {p.html, ""}, {p.withoutScripts, p.URL}, {p.html[:len(p.html)/2], p.URL}} {
		doc, err := x.Read(bytes.NewReader(view.html), view.url, p.ContentType, text.LanguageOf(p.Lang))
		switch {
		case err != nil || i == 0 && doc.Obstacle != "":
			return nil, doc.Language, err
		case doc.Obstacle != "":
			doc.Counts = nil
		case i == 0:
			lang = doc.Language
		}
		views = append(views, slices.Clone(doc.Counts))
	}
	return views, lang, nil
}

// Failures returns an error for each page that could not be read.
func (p *Pages) Failures() []error { return p.data.failures }

// Train makes a model of all the pages.
func (p *Pages) Train(s PageSettings) (*model.Model, error) {
	r, err := s.recipe()
	if err != nil {
		return nil, err
	}
	return p.data.train(r)
}

// CrossValidate judges each page by a model trained without its site. Term selection,
// C, calibration and thresholds are all found anew within each fold.
func (p *Pages) CrossValidate(s PageSettings, folds int) (*Report, error) {
	r, err := s.recipe()
	if err != nil {
		return nil, err
	}
	return p.data.crossValidate(r, folds)
}

// EvaluatePages judges labelled pages with a classifier, on all cores.
func EvaluatePages(classifier *pageclass.Classifier, pages iter.Seq[crawl.Page]) (*Report, error) {
	type judged struct {
		crawl.Row
		notes crawl.Notes
	}
	report := &Report{Method: "model " + classifier.Model().ID(), Classes: pageClasses}
	for row := range crawl.Map(pages, func(p crawl.Page) judged { return judged{p.Classify(classifier), p.Notes} }) {
		if row.Error != "" {
			report.Failures = append(report.Failures, fmt.Errorf("%s: %s", row.ID, row.Error))
		}
		if row.Result == nil {
			continue
		}
		c, err := newCase(row.ID, row.URL, row.notes, pageClasses)
		if err != nil {
			report.Failures = append(report.Failures, err)
			continue
		}
		c.Label, c.Shop, c.Review, c.Lang = row.Label, row.Shop, row.Review, cmp.Or(c.Lang, row.Lang)
		report.Cases = append(report.Cases, c)
	}
	return report.finish(classifier.Model())
}
