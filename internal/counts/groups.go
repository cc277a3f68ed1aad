package counts

import (
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/linear"
)

// The groups of features that training switches on or off together. The first six are the paper's.
const (
	Terms      = "terms"
	BuyButton  = "buy"
	Brands     = "brands"
	Appraisal  = "appraisal"
	Textual    = "textual"
	URL        = "url"
	Zones      = "zones"
	Attributes = "attributes"
	Prices     = "prices"
	Types      = "schema"
	Structure  = "structure"
	Cues       = "cues"
)

// Groups returns all the groups.
func Groups() []string {
	return []string{Terms, BuyButton, Brands, Appraisal, Textual, URL, Zones, Attributes, Prices, Types, Structure, Cues}
}

// InGroups returns the test of whether the SVM of a class may use a feature.
func InGroups(groups []string, class string) func(zone linear.Zone, term string) bool {
	return func(zone linear.Zone, term string) bool {
		group := groupOf(zone, term)
		if group == URL && !strings.HasPrefix(term, "url-"+class) { // each SVM has URL tokens of its own
			return false
		}
		return slices.Contains(groups, group)
	}
}

func groupOf(zone linear.Zone, term string) string {
	switch zone {
	case Text:
		return Terms
	case Attribute:
		return Attributes
	case Schema:
		return Types
	case TitleCue, BodyCue, HeadingCue, CueRate:
		return Cues
	case Measure:
		name, _, _ := strings.Cut(term, ">=")
		for _, m := range measureNames {
			if m.name == name {
				return m.group
			}
		}
		return Structure // a count within one region
	default:
		return Zones
	}
}
