package fit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/pageclass"
)

// PageSettings say how a page model is trained. Start from [DefaultPageSettings] or [PaperPageSettings].
type PageSettings struct {
	Shop, Review SVMSettings
	// ShopsAsNegatives shows the review SVM shop pages too, which the paper does not.
	ShopsAsNegatives bool
	// KindTerms is how many stems of each zone the heads of the kinds see, the most widespread first. Zero trains no kinds.
	KindTerms int
	// Costs are the values of the SVM's C that are tried on held-out sites.
	Costs []float64
	Seed  uint64
}

// SVMSettings are the settings of one of the two SVMs.
type SVMSettings struct {
	// Groups are the features in use, of those that [DefaultPageSettings] lists: "terms", "buy", "brands",
	// "appraisal", "textual", "url", "zones", "attributes", "prices", "schema", "structure" and "cues".
	Groups []string
	// Terms is how many stems of a zone are kept, by mutual information. Zero keeps all.
	Terms int
	// Confidence is the probability from which a page matches. Zero keeps the SVM's own threshold.
	Confidence float64
}

// DefaultPageSettings returns the settings of the embedded model.
func DefaultPageSettings() PageSettings {
	return PageSettings{
		Shop:             SVMSettings{Groups: counts.Groups(), Terms: 3000, Confidence: 0.58},
		Review:           SVMSettings{Groups: counts.Groups(), Terms: 7000, Confidence: 0.45},
		ShopsAsNegatives: true,
		KindTerms:        3000,
		Costs:            []float64{0.3},
	}
}

// PaperPageSettings returns exactly the features of Braslavski and Kiselev.
func PaperPageSettings() PageSettings {
	return PageSettings{
		Shop:   SVMSettings{Groups: []string{counts.Terms, counts.BuyButton, counts.Brands, counts.URL}, Terms: 100},
		Review: SVMSettings{Groups: []string{counts.Terms, counts.Textual, counts.Appraisal, counts.URL}, Terms: 7000},
		Costs:  []float64{0.25, 1, 4},
	}
}

// minFeatureSites keeps out the words and class names of single sites.
const minFeatureSites = 3

// zoneWeights are the length of each zone in the vectors of each class.
var zoneWeights = [...]map[linear.Zone]float64{
	counts.ShopClass: {
		counts.Text: 1.5, counts.Fragment: 0.9, counts.Title: 0.9, counts.Heading: 0.3,
		counts.Description: 0.3, counts.Button: 0.45, counts.Path: 0.4, counts.Attribute: 0.9,
		counts.Schema: 0.35, counts.Measure: 0.85, counts.TitleCue: 0.65, counts.BodyCue: 0.6,
		counts.HeadingCue: 0.2, counts.CueRate: 0.8,
	},
	counts.ReviewClass: {
		counts.Text: 1.1, counts.Prose: 0.6, counts.Title: 0.65, counts.Heading: 0.6,
		counts.Description: 0.35, counts.Path: 0.25,
		counts.Schema: 0.3, counts.Measure: 0.45, counts.TitleCue: 0.9, counts.BodyCue: 1,
		counts.HeadingCue: 0.45, counts.CueRate: 0.9,
	},
}

var kindZoneWeights = map[linear.Zone]float64{
	counts.Text: 1.3, counts.Title: 0.8, counts.Heading: 0.4, counts.Description: 0.3, counts.Button: 0.4, counts.Path: 0.5,
	counts.Attribute: 0.9, counts.Schema: 0.5, counts.Measure: 1.2, counts.TitleCue: 0.65, counts.BodyCue: 0.8,
	counts.HeadingCue: 0.35, counts.CueRate: 0.8,
}

// Check reports a setting that is out of range, before any time is spent on reading.
func (s PageSettings) Check() error {
	return cmp.Or(s.Shop.check(), s.Review.check(), checkSelection(s.KindTerms, 0), checkCosts(s.Costs))
}

func (s PageSettings) recipe() (*recipe, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	r := &recipe{seed: s.Seed}
	for class, settings := range []SVMSettings{counts.ShopClass: s.Shop, counts.ReviewClass: s.Review} {
		svm := svmRecipe{
			class:       PageClasses[class],
			zoneWeights: zoneWeights[class],
			allows:      counts.InGroups(settings.Groups, PageClasses[class].String()),
			statistic:   InformationGain,
			minSites:    minFeatureSites,
			idf:         true,
			balance:     1,
			costs:       s.Costs,
			confidence:  settings.Confidence,
		}
		for zone := counts.Text; zone <= counts.Attribute; zone++ {
			svm.pools = append(svm.pools, pool{[]linear.Zone{zone}, settings.Terms})
		}
		r.classes = append(r.classes, svm)
	}
	if s.KindTerms > 0 {
		r.kinds = &svmRecipe{
			zoneWeights: kindZoneWeights, allows: counts.InGroups(slices.Concat(s.Shop.Groups, s.Review.Groups), ""),
			statistic: spread, minSites: minFeatureSites, idf: true, balance: 0.5, costs: []float64{0.3},
		}
		for zone := counts.Text; zone <= counts.Attribute; zone++ {
			r.kinds.pools = append(r.kinds.pools, pool{[]linear.Zone{zone}, s.KindTerms})
		}
	}
	if !s.ShopsAsNegatives {
		r.classes[counts.ReviewClass].leftOut = pageclass.Shop
	}
	return r, nil
}

func (s SVMSettings) check() error {
	for _, group := range s.Groups {
		if !slices.Contains(counts.Groups(), group) {
			return fmt.Errorf("feature group %q is not one of %v", group, counts.Groups())
		}
	}
	if len(s.Groups) == 0 {
		return errors.New("no feature group is on")
	}
	return checkSelection(s.Terms, s.Confidence)
}

func checkSelection(terms int, confidence float64) error {
	switch {
	case terms < 0:
		return errors.New("the number of terms is negative")
	case !(0 <= confidence && confidence < 1):
		return errors.New("confidence must be a fraction below 1")
	}
	return nil
}

func checkCosts(costs []float64) error {
	if len(costs) == 0 || !(slices.Min(costs) > 0) || math.IsInf(slices.Max(costs), 1) {
		return errors.New("costs must be one or more numbers above zero")
	}
	return nil
}
