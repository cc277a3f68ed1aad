package fit

import (
	"maps"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

// SnippetClasses are the labels that a snippet model tells from Other.
var SnippetClasses = counts.SnippetSchema.Classes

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
	counter   *counts.SnippetCounter
	rules     []ruleList
	spellings map[string]string
}

// NewSnippets returns an empty set. own lists replace the built-in ones of the same names.
func NewSnippets(own model.Lists) (*Snippets, error) {
	cues, err := text.BuiltInLists()
	if err != nil {
		return nil, err
	}
	maps.Copy(cues, own)
	maps.DeleteFunc(cues, func(name string, _ []string) bool {
		return strings.HasPrefix(name, "markup-") || strings.HasPrefix(name, counts.RulePrefix)
	})
	d, err := newDataset(counts.SnippetSchema, cues)
	if err != nil {
		return nil, err
	}
	data := &Snippets{dataset: d, counter: counts.NewSnippetCounter(d.dict, func(linear.Zone) bool { return true })}
	if data.rules, err = data.readRuleLists(own); err != nil {
		return nil, err
	}
	d.dict.TakeWords() // those of the rules belong to no example
	return data, nil
}

// Add takes the next example, unless it has no word: then it returns [snippet.ErrEmpty].
func (data *Snippets) Add(s snippet.Snippet, truth pageclass.Label, site string) error {
	views := data.appendView(nil, s)
	if views == nil {
		return snippet.ErrEmpty
	}
	for _, alteration := range SnippetAlterations {
		views = data.appendView(views, alteration.Apply(s))
	}
	content := strings.Join(slices.Concat([]string{s.Title, s.Summary}, s.Similar), "\x00")
	data.add(truth, "", site, s.URL, []byte(content), views...)
	return nil
}

// appendView appends nothing for a snippet with no word.
func (data *Snippets) appendView(views []view, s snippet.Snippet) []view {
	if found, ok := data.counter.Read(s.Title, s.URL, s.Summary, s.Similar); ok {
		return append(views, data.view(found))
	}
	return views
}

// Seal ends the adding. Call it once, before the methods below.
func (data *Snippets) Seal() { data.spellings = spellings(data.dict) }

// HasSimilar reports whether any example has words of similar pages.
func (data *Snippets) HasSimilar() bool {
	return slices.ContainsFunc(data.keys, func(k key) bool { return k.zone == counts.Similar })
}

// Trainer fails if a setting is out of range, or a label has too few examples.
func (data *Snippets) Trainer(s SnippetSettings) (Trainer, error) {
	if err := s.Check(); err != nil {
		return Trainer{}, err
	}
	return data.trainer(data.recipe(s))
}
