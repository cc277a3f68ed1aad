package fit

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/linear"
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
	zone   linear.Zone
	review bool

	entries []string
	slots   []int32 // of each entry
	own     bool    // given by the user, and so not filled up from the data
}

func (data *Snippets) readRuleLists(own model.Lists) ([]ruleList, error) {
	written, err := model.ReadLists(strings.NewReader(writtenRules))
	if err != nil {
		return nil, err
	}
	var lists []ruleList
	for zone := counts.TitleRule; zone <= counts.SiteRule; zone++ {
		for _, side := range []string{"review", "other"} {
			field := strings.TrimSuffix(counts.SnippetSchema.Zones[zone], "-rule")
			l := ruleList{name: counts.RulePrefix + field + "-" + side, zone: zone, review: side == "review"}
			if l.entries, l.own = own[l.name]; !l.own {
				l.entries = written[l.name]
			}
			for _, entry := range l.entries {
				id := data.counter.RuleTerm(zone, entry)
				if id == 0 {
					return nil, fmt.Errorf("list %s: %q is not a host or 1 to %d words besides stop words", l.name, entry, counts.MaxGram)
				}
				l.slots = append(l.slots, data.slot(key{zone, id}))
			}
			lists = append(lists, l)
		}
	}
	for name := range own {
		if _, known := written[name]; !known && strings.HasPrefix(name, counts.RulePrefix) {
			return nil, fmt.Errorf("the heuristic has no list %s", name)
		}
	}
	return lists, nil
}

// addHeuristic turns a fitted SVM into λ times its output plus μ times the heuristic's.
func (data *Snippets) addHeuristic(h *head, c census, s *SnippetSettings) {
	h.Intercept *= s.Lambda
	for slot := range h.weights {
		h.weights[slot] *= s.Lambda
	}
	h.space = &space{h.space.data, h.space.raw, slices.Clone(h.space.scales)}
	h.lists = model.Lists{}
	for _, l := range data.rules {
		weight := s.Mu * []float64{s.TitleWeight, s.SummaryWeight, s.SiteWeight}[l.zone-counts.TitleRule]
		if !l.review {
			weight = -weight
		}
		l = data.fillUp(l, c, s)
		h.lists[l.name] = l.entries
		for _, slot := range slices.Compact(slices.Sorted(slices.Values(l.slots))) {
			h.space.scales[slot], h.weights[slot] = 1, h.weights[slot]+weight
		}
	}
}

// fillUp adds the terms that best tell the classes apart and lean to the list's side.
func (data *Snippets) fillUp(l ruleList, c census, s *SnippetSettings) ruleList {
	if l.own || len(l.entries) >= s.ListSize {
		return l
	}
	var candidates []presence
	for _, p := range c.features {
		if p.key.zone != l.zone || p.positives+p.negatives < 2 || slices.Contains(l.slots, p.slot) {
			continue
		}
		leansToReview := p.positives/c.positives > p.negatives/c.negatives
		if leansToReview == l.review && data.entryFor(p.key) != "" {
			candidates = append(candidates, p)
		}
	}
	l.entries, l.slots = slices.Clone(l.entries), slices.Clone(l.slots)
	for _, p := range c.best(candidates, s.ListSize-len(l.entries), s.Statistic) {
		l.entries, l.slots = append(l.entries, data.entryFor(p.key)), append(l.slots, p.slot)
	}
	return l
}

// entryFor spells a term in words, which people can edit. It returns nothing for one with a number in it.
func (data *Snippets) entryFor(key key) string {
	term := data.dict.Name(key.id)
	if key.zone == counts.SiteRule {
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
	for id := range terms.WordID(d.Words()) {
		word, stem := d.Word(id)
		known := shortest[d.Name(stem)]
		isBetter := known == "" || len(word) < len(known) || len(word) == len(known) && word < known
		if isBetter && stem >= terms.FirstReserved && !text.IsStopWord([]byte(word)) {
			shortest[d.Name(stem)] = word
		}
	}
	return shortest
}
