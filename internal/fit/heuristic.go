package fit

import (
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/fields"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

// The heuristic of Thet, Na and Khoo adds a field's weight for each hit in its review list and takes
// it away for each hit in the other. That is linear too, so each entry becomes a feature of the model.

//go:embed rules.txt
var writtenRules string

// ruleList is one of the heuristic's six lists.
type ruleList struct {
	name   string
	zone   terms.Zone
	review bool

	entries []string
	terms   []terms.ID // of each entry
	own     bool       // given by the user, and so not filled up from the data
}

func readRuleLists(x *fields.Extractor, own model.Lists) ([]ruleList, error) {
	written, err := model.ReadLists(strings.NewReader(writtenRules))
	if err != nil {
		return nil, err
	}
	var lists []ruleList
	for zone := fields.TitleRule; zone <= fields.SiteRule; zone++ {
		for _, side := range []string{"review", "other"} {
			field := strings.TrimSuffix(fields.ModelSchema.Zones[zone], "-rule")
			l := ruleList{name: fields.RulePrefix + field + "-" + side, zone: zone, review: side == "review"}
			if l.entries, l.own = own[l.name]; !l.own {
				l.entries = written[l.name]
			}
			for _, entry := range l.entries {
				id := x.RuleTerm(zone, entry)
				if id == 0 {
					return nil, fmt.Errorf("list %s: %q is not a host or 1 to %d words besides stop words", l.name, entry, fields.MaxGram)
				}
				l.terms = append(l.terms, id)
			}
			lists = append(lists, l)
		}
	}
	for name := range own {
		if _, known := written[name]; !known && strings.HasPrefix(name, fields.RulePrefix) {
			return nil, fmt.Errorf("the heuristic has no list %s", name)
		}
	}
	return lists, nil
}

// addHeuristic turns a fitted SVM into λ times its output plus μ times the heuristic's.
func (data *Snippets) addHeuristic(spec *model.Spec, c census, s *SnippetSettings) {
	spec.Classes[0].Intercept *= s.Lambda
	for i := range spec.Features {
		w := &spec.Features[i].Weights[0]
		w.Value = int32(math.Round(s.Lambda * float64(w.Value)))
	}

	spec.Lists = model.Lists{}
	weights := map[terms.Key]float64{}
	for _, l := range data.rules {
		weight := s.Mu * []float64{s.TitleWeight, s.SummaryWeight, s.SiteWeight}[l.zone-fields.TitleRule]
		if !l.review {
			weight = -weight
		}
		l = data.fillUp(l, c, s)
		spec.Lists[l.name] = l.entries
		for _, id := range slices.Compact(slices.Sorted(slices.Values(l.terms))) {
			weights[terms.KeyOf(l.zone, id)] += weight
		}
	}
	for key, weight := range weights {
		f := data.feature(key)
		f.Weights[0] = model.Weight{Scale: model.ScaleUnit, Value: int32(math.Round(weight * model.ValueUnit))}
		spec.Features = append(spec.Features, f)
	}
}

// fillUp adds the terms that best tell the classes apart and lean to the list's side.
func (data *Snippets) fillUp(l ruleList, c census, s *SnippetSettings) ruleList {
	if l.own || len(l.entries) >= s.ListSize {
		return l
	}
	var candidates []presence
	for _, p := range c.features {
		if p.key.Zone() != l.zone || p.positives+p.negatives < 2 || slices.Contains(l.terms, p.key.ID()) {
			continue
		}
		leansToReview := p.positives/c.positives > p.negatives/c.negatives
		if leansToReview == l.review && data.entryFor(p.key) != "" {
			candidates = append(candidates, p)
		}
	}
	l.entries, l.terms = slices.Clone(l.entries), slices.Clone(l.terms)
	for _, p := range c.best(candidates, s.ListSize-len(l.entries), s.Statistic) {
		l.entries, l.terms = append(l.entries, data.entryFor(p.key)), append(l.terms, p.key.ID())
	}
	return l
}

// entryFor spells a term in words, which people can edit. It returns nothing for one with a number in it.
func (data *Snippets) entryFor(key terms.Key) string {
	term := data.dict.Name(key.ID())
	if key.Zone() == fields.SiteRule {
		return term
	}
	words := strings.Fields(term)
	for i, stem := range words {
		if words[i] = data.spellings[stem]; words[i] == "" {
			return ""
		}
	}
	return strings.Join(words, " ")
}

// spellings returns, for each stem met, its shortest word that is no stop word.
func spellings(d *terms.Dictionary) map[string]string {
	shortest := map[string]string{}
	for line := range strings.Lines(string(d.Stems(func(terms.ID) bool { return true }))) {
		stem, words, _ := strings.Cut(line, "\t")
		for word := range strings.FieldsSeq(words) {
			if known := shortest[stem]; !text.IsStopWord([]byte(word)) && (known == "" || len(word) < len(known)) {
				shortest[stem] = word
			}
		}
	}
	return shortest
}
