package train

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"iter"
	"maps"
	"slices"

	"golang.org/x/net/html"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/features"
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
	// AlteredCopies also reads each page without its URL and without its scripts, as collectors
	// store pages, so that cross-validation can report how many labels that changes.
	AlteredCopies bool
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
	if o.AlteredCopies {
		d.alterations = []string{"the URL dropped", "scripts stripped"}
	}
	extractor := features.NewExtractor(features.NewVocabulary(d.dict))

	for _, pages := range parts {
		if err := d.addPages(pages, extractor, o); err != nil {
			return nil, err
		}
		d.part++
	}
	d.seal(minFeatureSites)
	return d, nil
}

func (d *dataset) addPages(pages iter.Seq[crawl.Page], x *features.Extractor, o PageOptions) error {
	for p := range crawl.Map(pages, func(p crawl.Page) loadedPage { return load(p, o) }) {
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
		counts := make([][]terms.Count, len(p.views))
		for i, v := range p.views {
			doc, err := x.Read(bytes.NewReader(v.html), v.url, p.ContentType, text.LanguageOf(p.Lang))
			if err != nil {
				return err
			}
			if c.Lang = cmp.Or(c.Lang, doc.Language.String()); doc.Obstacle == "" {
				counts[i] = slices.Clone(doc.Counts)
			}
		}
		d.add(c, append(p.digest[:], p.ContentType...), counts[0], counts[1:]...)
	}
	return nil
}

// loadedPage is a page with the work on it that needs no dictionary, and so runs on all cores.
type loadedPage struct {
	crawl.Page
	views  []view // the page as it is, then any altered copies
	digest [sha256.Size]byte
}

type view struct {
	html []byte
	url  string
}

func load(page crawl.Page, o PageOptions) loadedPage {
	p := loadedPage{Page: page}
	var loaded bytes.Buffer
	err := p.Load(&loaded, cmp.Or(o.MaxPageSize, pageclass.DefaultMaxPageSize))
	whole := loaded.Bytes()
	p.Err, p.digest, p.views = err, sha256.Sum256(whole), []view{{whole, p.URL}}
	if o.AlteredCopies {
		p.views = append(p.views, view{whole, ""}, view{stripScripts(whole), p.URL})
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
	report := &Report{Classes: pageClasses}
	for row := range crawl.Map(pages, func(p crawl.Page) judged { return judged{p.Classify(classifier), p.Notes} }) {
		report.add(row.Row, row.notes)
	}
	return report.finish(classifier.Model())
}
