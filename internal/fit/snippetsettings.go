package fit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/pageclass"
)

// SnippetSettings say how a snippet model is trained. Its output is Lambda times an SVM's plus
// Mu times a heuristic's. Start from [DefaultSnippetSettings] or [PaperSnippetSettings].
type SnippetSettings struct {
	Lambda, Mu float64

	// Fields are what the SVM reads: the paper's "title", "summary", "domain", "folders" and
	// "similar", and beyond it "wording" (the title with its stop words), "url", "cues" and
	// "spelling" (runs of characters in the title).
	Fields []string
	// Grams is the most stems in a term, from 1 to 3.
	Grams int
	// Terms is how many terms the SVM keeps, by Statistic. Zero keeps all.
	Terms     int
	Statistic Statistic
	// Plain is the paper's SVM: raw term frequencies, whole snippets only.
	// Otherwise fields are TF-IDF of unit length, and training also sees each snippet without
	// its URL, as its title alone and as its URL alone, so that a missing field is no evidence.
	Plain bool
	Costs []float64

	// TitleWeight, SummaryWeight and SiteWeight are what a hit in each of the heuristic's lists counts.
	TitleWeight, SummaryWeight, SiteWeight float64
	// ListSize is how many entries each of those lists is filled up to, by Statistic.
	ListSize int

	// Confidence is the probability from which a snippet matches. Zero matches any output above zero.
	Confidence float64
	Seed       uint64
}

// DefaultSnippetSettings returns the settings of the embedded model.
func DefaultSnippetSettings() SnippetSettings {
	s := paperBase()
	s.Lambda, s.Fields, s.Grams, s.Plain = 1, []string{"wording", "summary", "url", "cues", "spelling"}, 2, false
	s.Costs, s.Confidence = []float64{0.5, 1}, 0.3
	return s
}

func paperBase() SnippetSettings {
	return SnippetSettings{
		Grams: 1, Statistic: InformationGain, Plain: true, Costs: []float64{1},
		TitleWeight: 0.3, SummaryWeight: 0.1, SiteWeight: 0.5, ListSize: 25,
	}
}

// PaperSnippetSettings returns a configuration of Thet, Na and Khoo by its name
// in their tables: the SVMs S1 to S9, the heuristics H1 to H4, or the hybrids HB1 to HB4.
func PaperSnippetSettings(name string) (SnippetSettings, error) {
	s := paperBase()
	all := []string{"title", "summary", "domain", "folders", "similar"}
	titleAndURL := []string{"title", "domain", "folders"}
	switch name = strings.ToUpper(name); name {
	case "S1", "S2", "S3", "S4":
		s.Lambda, s.Fields = 1, all[:len(all)-int(name[1]-'1')]
	case "S5":
		s.Lambda, s.Fields = 1, titleAndURL[:2]
	case "S6", "HB1":
		s.Lambda, s.Fields = 1, titleAndURL
	case "S7", "HB2":
		s.Lambda, s.Fields, s.Grams = 1, titleAndURL, 3
	case "S8", "HB3":
		s.Lambda, s.Fields, s.Grams, s.Terms, s.Statistic = 1, titleAndURL, 3, 3000, ChiSquare
	case "S9", "HB4":
		s.Lambda, s.Fields, s.Grams, s.Terms = 1, titleAndURL, 3, 3000
	case "H1":
		s.SummaryWeight, s.SiteWeight = 0, 0
	case "H2":
		s.TitleWeight, s.SiteWeight = 0, 0
	case "H3":
		s.TitleWeight, s.SummaryWeight = 0, 0
	case "H4":
	default:
		return s, fmt.Errorf("%q is not one of S1 to S9, H1 to H4 or HB1 to HB4", name)
	}
	if name[0] == 'H' {
		s.Mu = 1
	}
	return s, nil
}

// fieldZones are the zones of each field, with the length that each has in a vector.
var fieldZones = map[string]map[linear.Zone]float64{
	"title":    {counts.SnippetTitle: 1},
	"summary":  {counts.Summary: 1.1},
	"domain":   {counts.Domain: 0.3},
	"folders":  {counts.Folders: 0.3},
	"similar":  {counts.Similar: 0.5},
	"wording":  {counts.Wording: 0.65},
	"url":      {counts.SnippetPath: 0.7},
	"spelling": {counts.Spelling: 0.9},
	"cues": {
		counts.NameCue: 0.55, counts.SnippetTitleCue: 0.6, counts.HeadlineCue: 0.3, counts.SummaryCue: 0.5, counts.AnyCue: 0.4,
		counts.CuePair: 0.35, counts.HeadlinePair: 0.45, counts.AnyPair: 0.8,
	},
}

// Check reports a setting that is out of range, before any time is spent on reading.
func (s SnippetSettings) Check() error {
	for _, field := range s.Fields {
		if fieldZones[field] == nil {
			return fmt.Errorf("field %q is not one of %v", field, slices.Sorted(maps.Keys(fieldZones)))
		}
	}
	const maxWeight = 100 // far from overflowing a model's whole numbers
	weights := []float64{s.Lambda, s.Mu, s.TitleWeight, s.SummaryWeight, s.SiteWeight}
	switch {
	case !(slices.Min(weights) >= 0 && slices.Max(weights) <= maxWeight):
		return fmt.Errorf("lambda, mu and the heuristic's weights must be from 0 to %d", maxWeight)
	case s.Lambda+s.Mu == 0:
		return errors.New("lambda and mu are both zero")
	case s.Lambda > 0 && len(s.Fields) == 0:
		return errors.New("the SVM has no field to read")
	case s.Grams < 1 || s.Grams > counts.MaxGram:
		return fmt.Errorf("grams must be from 1 to %d", counts.MaxGram)
	case s.Statistic != InformationGain && s.Statistic != ChiSquare:
		return fmt.Errorf("statistic %q is not %s or %s", s.Statistic, InformationGain, ChiSquare)
	}
	return cmp.Or(checkSelection(min(s.Terms, s.ListSize), s.Confidence), checkCosts(s.Costs))
}

func (data *Snippets) recipe(s SnippetSettings) *recipe {
	svm := svmRecipe{
		class:       pageclass.Review,
		zoneWeights: map[linear.Zone]float64{},
		allows:      func(_ linear.Zone, term string) bool { return strings.Count(term, " ") < s.Grams },
		pools:       []pool{{keep: s.Terms}},
		statistic:   s.Statistic,
		minSites:    1,
		idf:         !s.Plain,
		copies:      !s.Plain,
		costs:       s.Costs,
		confidence:  s.Confidence,
	}
	if !s.Plain || s.Terms > 0 { // both statistics overrate a term that one review alone has
		svm.minSites = 2
	}
	zoneNames := counts.SnippetSchema.Zones
	r := &recipe{seed: s.Seed, rawZones: slices.Clone(zoneNames[counts.TitleRule : counts.SiteRule+1])}
	for _, field := range s.Fields {
		for zone, weight := range fieldZones[field] {
			if svm.zoneWeights[zone] = weight; s.Plain {
				svm.zoneWeights[zone], r.rawZones = 1, append(r.rawZones, zoneNames[zone])
			}
			svm.pools[0].zones = append(svm.pools[0].zones, zone)
		}
	}
	if s.Mu > 0 || s.Lambda != 1 {
		svm.amend = func(h *head, c census) { data.addHeuristic(h, c, &s) }
	}
	r.classes = []svmRecipe{svm}
	return r
}
