package train

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/features"
	"github.com/pageclass/pageclass/internal/fields"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

// Snippets is labelled snippets, read and ready for training.
type Snippets struct {
	set       *dataset
	rules     []ruleList
	spellings map[string]string
}

var snippetClasses = []pageclass.Label{pageclass.Review}

// ReadSnippets is [ReadPages] for snippets. lists replace the built-in ones of the same
// names: the cues, and the heuristic's six, which are then not filled up from the data.
func ReadSnippets(snippets iter.Seq[crawl.Snippet], lists model.Lists) (*Snippets, error) {
	return readSnippets(lists, snippets)
}

func readSnippets(own model.Lists, parts ...iter.Seq[crawl.Snippet]) (*Snippets, error) {
	cues, err := features.BuiltInLists()
	if err != nil {
		return nil, err
	}
	maps.Copy(cues, own)
	maps.DeleteFunc(cues, func(name string, _ []string) bool {
		return strings.HasPrefix(name, "markup-") || strings.HasPrefix(name, fields.RulePrefix)
	})
	data := &Snippets{set: newDataset(fields.ModelSchema, cues, snippetClasses...)}
	data.set.alterations = []string{"the URL dropped", "the title alone", "the URL alone"}
	x := fields.NewExtractor(data.set.dict, terms.AllZones)
	if data.rules, err = readRuleLists(x, own); err != nil {
		return nil, err
	}
	for _, snippets := range parts {
		for s := range snippets {
			if err := data.set.addSnippet(s, x); err != nil {
				return nil, err
			}
		}
		data.set.part++
	}
	data.set.seal(1)
	data.spellings = spellings(data.set.dict)
	return data, nil
}

func (d *dataset) addSnippet(s crawl.Snippet, x *fields.Extractor) error {
	read := func(title, url, summary string, similar []string) []terms.Count {
		if counts, ok := x.Read(title, url, summary, similar); ok {
			return append([]terms.Count{}, counts...)
		}
		return nil
	}
	counts := read(s.Title, s.URL, s.Summary, s.Similar)
	if counts == nil || s.Err != nil {
		d.failures = append(d.failures, fmt.Errorf("%s: %w", s.ID, cmp.Or(s.Err, snippet.ErrEmpty)))
		return nil //nolint:nilerr // the row is reported, and the rest go on
	}
	c, err := newCase(s.ID, s.URL, s.Notes, snippetClasses)
	if err != nil {
		return err
	}
	content := strings.Join(slices.Concat([]string{s.Title, s.Summary}, s.Similar), "\x00")
	d.add(c, []byte(content), counts, read(s.Title, "", s.Summary, s.Similar), read(s.Title, "", "", nil), read("", s.URL, "", nil))
	return nil
}

// Failures returns an error for each row that could not be read.
func (data *Snippets) Failures() []error { return data.set.failures }

// Train makes a model of all the snippets.
func (data *Snippets) Train(s SnippetSettings) (*model.Model, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	return data.set.train(data.recipe(s))
}

// CrossValidate is as [Pages.CrossValidate]. The heuristic's lists too are drawn anew within each fold.
func (data *Snippets) CrossValidate(s SnippetSettings, folds int) (*Report, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	return data.set.crossValidate(data.recipe(s), folds)
}

// EvaluateSnippets judges labelled snippets with a classifier.
func EvaluateSnippets(classifier *snippet.Classifier, snippets iter.Seq[crawl.Snippet]) (*Report, error) {
	report := &Report{Classes: snippetClasses}
	for s := range snippets {
		report.add(s.Classify(classifier), s.Notes)
	}
	return report.finish(classifier.Model())
}
