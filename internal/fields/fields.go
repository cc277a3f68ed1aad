// Package fields turns the fields of a search snippet into named counts, as package features does for pages.
package fields

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

// The zones of a snippet.
const (
	// The paper's fields, as runs of one to three stems without stop words.

	Title terms.Zone = iota
	Summary
	Domain
	Folders
	Similar

	// The title, the summary and the whole host once more, for the heuristic's lists to weigh.

	TitleRule
	SummaryRule
	SiteRule

	// Beyond the paper.

	Wording    // words and pairs of the title, stop words included
	Path       // words and pairs of the URL's whole path and query
	NameCue    // word lists met in the title or the URL, which often stand in for each other
	TitleCue   // word lists met in the title
	SummaryCue // word lists met in the summary
	CuePair    // two word lists met together in the title or the URL
)

// ModelSchema describes the models whose features this package extracts.
var ModelSchema = linear.Schema{
	Kind:    model.Snippets,
	Classes: []string{"review"},
	Zones: []string{
		Title: "title", Summary: "summary", Domain: "domain", Folders: "folders", Similar: "similar",
		TitleRule: "title-rule", SummaryRule: "summary-rule", SiteRule: "site-rule",
		Wording: "wording", Path: "url", NameCue: "name-cue", TitleCue: "title-cue", SummaryCue: "summary-cue", CuePair: "cue-pair",
	},
}

// MaxGram is the most stems in a term.
const MaxGram = 3

// RulePrefix starts the names of the heuristic's lists, which are no cues.
const RulePrefix = "rule-"

// Extractor counts the features of one snippet at a time.
type Extractor struct {
	dict      *terms.Dictionary
	reader    *terms.Reader
	wanted    terms.ZoneSet
	cues      []cue // by list
	latinName terms.ID
	bag       terms.Bag

	unescaper        skim.Unescaper
	content, phrases []terms.Token
	named            []terms.ID
	raw, clean       []byte
	empty            bool
}

// cue is the terms of one word list.
type cue struct {
	met terms.ID
	// bare is for an entry met with no ending: one "review" is a review, and "reviews" is often a list of them.
	bare terms.ID
}

// NewExtractor returns an Extractor of the wanted zones, for use by one goroutine.
func NewExtractor(d *terms.Dictionary, wanted terms.ZoneSet) *Extractor {
	x := &Extractor{dict: d, reader: terms.NewReader(d), wanted: wanted, cues: make([]cue, len(d.ListNames()))}
	x.reader.Grammar = true
	x.latinName = d.ID("@latin-name-in-russian")
	for list, name := range d.ListNames() {
		if !strings.HasPrefix(name, RulePrefix) {
			x.cues[list] = cue{d.ID("@" + name), d.ID("@" + name + ".bare")}
		}
	}
	return x
}

// Read returns the counts of a snippet, valid until the next call, or false if it has no word to judge.
func (x *Extractor) Read(title, url, summary string, similar []string) (counts []terms.Count, ok bool) {
	x.empty = true
	x.addTitle(title)
	x.addURL(url)
	x.addCuePairs()
	x.addSummary(summary)
	if x.wanted.Has(Similar) {
		for _, s := range similar {
			x.addContent(x.split(x.plain(s)), Similar)
		}
	}
	return x.bag.Drain(), !x.empty
}

func (x *Extractor) addTitle(title string) {
	tokens := x.split(x.plain(title))
	x.addContent(tokens, Title, TitleRule)
	x.addGrams(Wording, tokens, 2)
	x.addCues(tokens, NameCue, TitleCue)

	var clues text.Tally
	for _, token := range tokens {
		clues[token.Clue]++
	}
	if clues.LatinInCyrillic() { // as products are named
		x.bag.Add(NameCue, x.latinName)
	}
}

func (x *Extractor) addSummary(summary string) {
	tokens := x.split(x.plain(summary))
	x.addContent(tokens, Summary, SummaryRule)
	x.addCues(tokens, SummaryCue)
}

func (x *Extractor) addURL(address string) {
	// Results pages show a path as "example.com › reviews › kettle".
	url := text.ParseURL(x.withoutHighlights(strings.ReplaceAll(address, " › ", "/")))
	x.clean = url.AppendHost(x.clean[:0])
	if x.wanted.Has(SiteRule) {
		x.bag.Add(SiteRule, x.siteID(x.clean))
	}
	if x.wanted.Has(Domain) || x.empty { // a host alone is still something to judge
		x.addContent(x.split(x.clean), Domain)
	}

	if slash := bytes.LastIndexByte(url.Path, '/'); slash > 0 && x.wanted.Has(Folders) {
		x.clean = text.URL{Path: url.Path[:slash]}.AppendWords(x.clean[:0])
		x.addContent(x.split(x.clean), Folders)
	}
	x.clean = url.AppendWords(x.clean[:0])
	tokens := x.split(x.clean)
	x.addGrams(Path, tokens, 2)
	x.addCues(tokens, NameCue)
}

// RuleTerm returns the term that an entry of one of the heuristic's lists stands for.
func (x *Extractor) RuleTerm(zone terms.Zone, entry string) (id terms.ID) {
	if zone == SiteRule {
		return x.siteID(text.ParseURL([]byte(entry)).AppendHost(nil))
	}
	tokens := x.withoutStopWords(x.reader.Split([]byte(entry)))
	if len(tokens) == 0 || len(tokens) > MaxGram {
		return 0
	}
	id = tokens[0].ID
	for _, token := range tokens[1:] {
		id = x.dict.Pair(id, token.ID)
	}
	return id
}

func (x *Extractor) siteID(host []byte) terms.ID {
	odd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && r != '-' }
	if len(host) == 0 || bytes.ContainsFunc(host, odd) {
		return 0
	}
	return x.dict.Find(host)
}

// split returns the words and numbers of b. Stops are dropped, an engine's ellipsis among them.
func (x *Extractor) split(b []byte) []terms.Token {
	tokens := x.reader.Split(b)
	kept := tokens[:0]
	for _, token := range tokens {
		if token.Marks&(terms.SentenceEnd|terms.Invalid) == 0 {
			kept = append(kept, token)
			x.empty = x.empty && token.Letters == 0
		}
	}
	return kept
}

func (x *Extractor) withoutStopWords(tokens []terms.Token) []terms.Token {
	x.content = x.content[:0]
	for _, token := range tokens {
		if token.Marks&terms.StopWord == 0 {
			x.content = append(x.content, token)
		}
	}
	return x.content
}

func (x *Extractor) addContent(tokens []terms.Token, zones ...terms.Zone) {
	content := x.withoutStopWords(tokens)
	for _, zone := range zones {
		x.addGrams(zone, content, MaxGram)
	}
}

func (x *Extractor) addGrams(zone terms.Zone, tokens []terms.Token, n int) {
	if x.wanted.Has(zone) {
		x.bag.AddAll(zone, tokens)
		x.bag.AddGrams(x.dict, zone, tokens, n)
	}
}

// addCuePairs lets "review" count for more beside a product than beside "code".
func (x *Extractor) addCuePairs() {
	x.named = x.named[:0]
	for _, key := range x.bag.Seen() {
		if key.Zone() == NameCue && x.wanted.Has(CuePair) {
			x.named = append(x.named, key.ID())
		}
	}
	for i, a := range x.named {
		for _, b := range x.named[:i] {
			if x.dict.Name(a) < x.dict.Name(b) {
				x.bag.Add(CuePair, x.dict.Pair(a, b))
			} else {
				x.bag.Add(CuePair, x.dict.Pair(b, a))
			}
		}
	}
}

func (x *Extractor) addCues(tokens []terms.Token, zones ...terms.Zone) {
	x.phrases = x.dict.AppendPhrases(append(x.phrases[:0], tokens...), tokens)
	for i, token := range x.phrases {
		for _, list := range x.dict.ListsOf(token.ID) {
			for _, zone := range zones {
				x.bag.AddOnce(zone, x.cues[list].met)
				if i < len(tokens) && token.Marks&terms.Inflected == 0 {
					x.bag.AddOnce(zone, x.cues[list].bare)
				}
			}
		}
	}
}
