package fit

import (
	"maps"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/features"
	"github.com/pageclass/pageclass/internal/fields"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

// SnippetClasses are the labels that a snippet model tells from Other.
var SnippetClasses = []pageclass.Label{pageclass.Review}

// SnippetAlteration makes a copy of a snippet with fewer fields.
type SnippetAlteration struct {
	Name  string
	Apply func(snippet.Snippet) snippet.Snippet
}

// SnippetAlterations are the copies that training sees too, so that a missing field is no evidence.
var SnippetAlterations = []SnippetAlteration{
	{"the URL dropped", func(s snippet.Snippet) snippet.Snippet { s.URL = ""; return s }},
	{"the title alone", func(s snippet.Snippet) snippet.Snippet { return snippet.Snippet{Title: s.Title} }},
	{"the URL alone", func(s snippet.Snippet) snippet.Snippet { return snippet.Snippet{URL: s.URL} }},
}

// Snippets is labelled snippets, as the counts of their features.
type Snippets struct {
	*dataset
	extractor *fields.Extractor
	rules     []ruleList
	spellings map[string]string
}

// NewSnippets returns an empty set. own lists replace the built-in ones of the same names.
func NewSnippets(own model.Lists) (*Snippets, error) {
	cues, err := features.BuiltInLists()
	if err != nil {
		return nil, err
	}
	maps.Copy(cues, own)
	maps.DeleteFunc(cues, func(name string, _ []string) bool {
		return strings.HasPrefix(name, "markup-") || strings.HasPrefix(name, fields.RulePrefix)
	})
	d := newDataset(fields.ModelSchema, cues, SnippetClasses)
	data := &Snippets{dataset: d, extractor: fields.NewExtractor(d.dict, terms.AllZones)}
	if data.rules, err = readRuleLists(data.extractor, own); err != nil {
		return nil, err
	}
	return data, nil
}

// Add takes the next example, unless it has no word: then it returns [snippet.ErrEmpty].
func (data *Snippets) Add(s snippet.Snippet, truth pageclass.Label, site string) error {
	counts := data.count(s)
	if counts == nil {
		return snippet.ErrEmpty
	}
	copies := make([][]terms.Count, len(SnippetAlterations))
	for i, alteration := range SnippetAlterations {
		copies[i] = data.count(alteration.Apply(s))
	}
	content := strings.Join(slices.Concat([]string{s.Title, s.Summary}, s.Similar), "\x00")
	data.add(truth, site, s.URL, []byte(content), counts, copies...)
	return nil
}

// count returns nil for a snippet with no word.
func (data *Snippets) count(s snippet.Snippet) []terms.Count {
	if counts, ok := data.extractor.Read(s.Title, s.URL, s.Summary, s.Similar); ok {
		return append([]terms.Count{}, counts...)
	}
	return nil
}

// Seal ends the adding. Call it once, before the methods below.
func (data *Snippets) Seal() {
	data.seal(1)
	data.spellings = spellings(data.dict)
}

// HasSimilar reports whether any example has words of similar pages.
func (data *Snippets) HasSimilar() bool {
	return slices.ContainsFunc(data.keys, func(k terms.Key) bool { return k.Zone() == fields.Similar })
}

// Trainer fails if a setting is out of range, or a label has too few examples.
func (data *Snippets) Trainer(s SnippetSettings) (Trainer, error) {
	if err := s.Check(); err != nil {
		return Trainer{}, err
	}
	return data.trainer(data.recipe(s))
}
