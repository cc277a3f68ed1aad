package counts

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

// The zones of a snippet.
const (
	// The paper's fields, as runs of one to three stems without stop words.

	SnippetTitle linear.Zone = iota
	Summary
	Domain
	Folders
	Similar

	// The title, the summary and the whole host once more, for the heuristic's lists to weigh.

	TitleRule
	SummaryRule
	SiteRule

	// Beyond the paper.

	Wording         // words and pairs of the title, stop words included
	SnippetPath     // words and pairs of the URL's whole path and query
	NameCue         // word lists met in the title or the URL, which often stand in for each other
	SnippetTitleCue // word lists met in the title
	SummaryCue      // word lists met in the summary
	CuePair         // two word lists met together in the title or the URL
	HeadlineCue     // word lists met in the title without the site's name
	HeadlinePair    // two of those
	AnyCue          // word lists met in any field
	AnyPair         // two of those
	Spelling        // runs of characters in the words of the title without the site's name
	snippetZoneCount
)

// SnippetSchema describes the models of snippets.
var SnippetSchema = &linear.Schema{
	Kind:    model.Snippets,
	Classes: []result.Label{result.Review},
	Zones: []string{
		SnippetTitle: "title", Summary: "summary", Domain: "domain", Folders: "folders", Similar: "similar",
		TitleRule: "title-rule", SummaryRule: "summary-rule", SiteRule: "site-rule", Wording: "wording", SnippetPath: "url",
		NameCue: "name-cue", SnippetTitleCue: "title-cue", SummaryCue: "summary-cue", CuePair: "cue-pair",
		HeadlineCue: "headline-cue", HeadlinePair: "headline-pair", AnyCue: "any-cue", AnyPair: "any-pair", Spelling: "spelling",
	},
	FirstLadderZone: snippetZoneCount,
}

// pairZones are the zones of pairs, each with the zone whose cues it pairs.
var pairZones = [...]struct{ pairs, cues linear.Zone }{{CuePair, NameCue}, {HeadlinePair, HeadlineCue}, {AnyPair, AnyCue}}

// MaxGram is the most stems in a term.
const MaxGram = 3

// RulePrefix starts the names of the heuristic's lists, which are no cues.
const RulePrefix = "rule-"

// SnippetCounter counts the features of one snippet at a time.
type SnippetCounter struct {
	vocabulary terms.Vocabulary
	reader     *terms.Reader
	queue      terms.Queue
	wanted     [snippetZoneCount]bool
	cues       []snippetCue // by list
	latinName  terms.Token

	tallies [snippetZoneCount]terms.Tally
	counts  [snippetZoneCount][]terms.Count

	unescaper       skim.Unescaper
	title, summary  []terms.Token
	content, joined []terms.Token
	ordered         []terms.ID
	raw, clean      []byte
	word, name      []byte
	language        text.Language
	empty           bool
}

// snippetCue is the terms of one word list.
type snippetCue struct {
	met terms.Token
	// bare is for an entry met with no ending: one "review" is a review, and "reviews" is often a list of them.
	bare terms.Token
}

// NewSnippetCounter returns a SnippetCounter of the wanted zones, for a vocabulary made for [SnippetSchema].
func NewSnippetCounter(v terms.Vocabulary, wanted func(linear.Zone) bool) *SnippetCounter {
	x := &SnippetCounter{vocabulary: v, reader: terms.NewReader(v), queue: terms.NewQueue(v), cues: make([]snippetCue, len(v.Index().ListNames))}
	x.reader.Grammar = true
	for zone := range snippetZoneCount {
		x.wanted[zone], x.tallies[zone] = wanted(zone), terms.NewTally(v)
	}
	named := func(name string) terms.Token { return terms.TokenOf(v.Find([]byte(name))) }
	x.latinName = named("@latin-name-in-russian")
	for list, name := range v.Index().ListNames {
		if !strings.HasPrefix(name, RulePrefix) {
			x.cues[list] = snippetCue{named("@" + name), named("@" + name + ".bare")}
		}
	}
	return x
}

// Read returns the counts of a snippet, valid until the next call, or false if it has no word to judge.
func (x *SnippetCounter) Read(title, url, summary string, similar []string) (counts linear.Counts, ok bool) {
	x.empty = true
	x.language = x.splitFields(title, url, summary)
	x.addHeadline(title)
	x.addTitle(x.title)
	x.addURL(url)
	x.addSummary(x.summary)
	if x.wanted[Similar] {
		for _, s := range similar {
			x.addContent(x.split(x.plain(s)), Similar)
		}
	}
	for zone := range snippetZoneCount {
		for _, z := range pairZones {
			if z.pairs == zone {
				x.addCuePairs(zone, x.counts[z.cues])
			}
		}
		x.counts[zone] = x.tallies[zone].Take(x.counts[zone][:0])
	}
	return x.counts[:], !x.empty
}

// Language returns that of the snippet last read, which is Undetermined if its words do not tell.
func (x *SnippetCounter) Language() text.Language { return x.language }

// splitFields finds the tokens of the title and the summary, and returns their language.
func (x *SnippetCounter) splitFields(title, address, summary string) text.Language {
	var l snippetLanguage
	index := x.vocabulary.Index()
	letters := &x.reader.Letters
	x.title = append(x.title[:0], x.split(x.plain(title))...)
	if l.add(x.title, letters, index); letters[text.Latin] > 0 && letters[text.Russian] > 0 { // as products are named
		x.tallies[NameCue].Add(x.latinName)
	}
	x.summary = append(x.summary[:0], x.split(x.plain(summary))...)
	l.add(x.summary, letters, index)
	if x.empty { // paths are often English on sites that are not, so they come last
		x.clean = x.parseURL(address).AppendWords(x.clean[:0])
		l.add(x.reader.Split(x.clean), letters, index)
	}
	return l.find()
}

func (x *SnippetCounter) addTitle(tokens []terms.Token) {
	x.addContent(tokens, SnippetTitle, TitleRule)
	tokens = x.joinIdioms(tokens)
	x.addGrams(Wording, tokens, 2)
	x.addCues(tokens, NameCue, SnippetTitleCue, AnyCue)
}

func (x *SnippetCounter) addSummary(tokens []terms.Token) {
	x.addContent(tokens, Summary, SummaryRule)
	x.addCues(x.joinIdioms(tokens), SummaryCue, AnyCue)
}

func (x *SnippetCounter) parseURL(address string) text.URL {
	// Results pages show a path as "example.com › reviews › kettle".
	return text.ParseURL(x.withoutHighlights(strings.ReplaceAll(address, " › ", "/")))
}

func (x *SnippetCounter) addURL(address string) {
	url := x.parseURL(address)
	x.clean = url.AppendHost(x.clean[:0])
	if x.wanted[SiteRule] {
		x.tallies[SiteRule].Add(terms.TokenOf(x.siteID(x.clean)))
	}
	if x.wanted[Domain] || x.empty { // a host alone is still something to judge
		x.addContent(x.split(x.clean), Domain)
	}

	if slash := bytes.LastIndexByte(url.Path, '/'); slash > 0 && x.wanted[Folders] {
		x.clean = text.URL{Path: url.Path[:slash]}.AppendWords(x.clean[:0])
		x.addContent(x.split(x.clean), Folders)
	}
	x.clean = url.AppendWords(x.clean[:0])
	tokens := x.joinIdioms(x.split(x.clean))
	x.addGrams(SnippetPath, tokens, 2)
	x.addCues(tokens, NameCue, AnyCue)
}

// RuleTerm returns the term that an entry of one of the heuristic's lists stands for.
func (x *SnippetCounter) RuleTerm(zone linear.Zone, entry string) (id terms.ID) {
	if zone == SiteRule {
		return x.siteID(text.ParseURL([]byte(entry)).AppendHost(nil))
	}
	tokens := x.withoutStopWords(x.reader.Split([]byte(entry)))
	if len(tokens) == 0 || len(tokens) > MaxGram {
		return 0
	}
	id = tokens[0].ID()
	for _, token := range tokens[1:] {
		id = x.vocabulary.Pair(id, token.ID()).ID()
	}
	return id
}

func (x *SnippetCounter) siteID(host []byte) terms.ID {
	odd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && r != '-' }
	if !bytes.Contains(host, []byte(".")) || bytes.ContainsFunc(host, odd) {
		return 0
	}
	return x.vocabulary.Find(host)
}

// split returns the words and numbers of b. Stops are dropped, an engine's ellipsis among them.
func (x *SnippetCounter) split(b []byte) []terms.Token {
	tokens := slices.DeleteFunc(x.reader.Split(b), func(t terms.Token) bool { return t.Has(terms.SentenceEnd | terms.Invalid) })
	x.empty = x.empty && terms.MarksOf(tokens)&terms.Word == 0
	return tokens
}

func (x *SnippetCounter) withoutStopWords(tokens []terms.Token) []terms.Token {
	x.content = slices.DeleteFunc(append(x.content[:0], tokens...), func(t terms.Token) bool { return t.Has(terms.StopWord) })
	return x.content
}

func (x *SnippetCounter) addContent(tokens []terms.Token, zones ...linear.Zone) {
	for _, zone := range zones {
		if x.wanted[zone] {
			x.addGrams(zone, x.withoutStopWords(tokens), MaxGram)
		}
	}
}

func (x *SnippetCounter) addGrams(zone linear.Zone, tokens []terms.Token, n int) {
	if x.wanted[zone] {
		x.joined = x.reader.AppendGrams(append(x.joined[:0], tokens...), tokens, n)
		x.tallies[zone].Add(x.joined...)
	}
}

// addCuePairs lets "review" count for more beside a product than beside "code".
func (x *SnippetCounter) addCuePairs(zone linear.Zone, named []terms.Count) {
	if !x.wanted[zone] {
		return
	}
	x.ordered = x.ordered[:0]
	for _, cue := range named {
		x.ordered = append(x.ordered, cue.ID)
	}
	slices.SortFunc(x.ordered, func(a, b terms.ID) int { return strings.Compare(x.vocabulary.Name(a), x.vocabulary.Name(b)) })
	for i, second := range x.ordered {
		for _, first := range x.ordered[:i] {
			x.queue.Pair(first, second)
		}
	}
	x.queue.Count(&x.tallies[zone])
}

func (x *SnippetCounter) addCues(tokens []terms.Token, zones ...linear.Zone) {
	x.joined = x.reader.AppendPhrases(append(x.joined[:0], tokens...), tokens)
	index := x.vocabulary.Index()
	for i, token := range x.joined {
		for _, listing := range index.ListsOf(token.Sense()) {
			// A word may be a chance match in a text of no known language, but a phrase hardly is.
			if isPhrase := i >= len(tokens); !listing.HoldsIn(x.language) && (x.language != text.Undetermined || !isPhrase) {
				continue
			}
			list := listing.List()
			for _, zone := range zones {
				x.addOnce(zone, x.cues[list].met)
				if i < len(tokens) && !token.Has(terms.Inflected) {
					x.addOnce(zone, x.cues[list].bare)
				}
			}
		}
	}
}

func (x *SnippetCounter) addOnce(zone linear.Zone, cue terms.Token) {
	if !x.tallies[zone].Has(cue.ID()) {
		x.tallies[zone].Add(cue)
	}
}
