package linear

import (
	"fmt"
	"math"

	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/model"
)

// Rule turns margins into a label. Nothing else does.
type Rule struct {
	classes    []classRule
	sequential bool
	model      string
}

type classRule struct {
	label                    result.Label
	threshold, slope, offset float64
}

// ZeroThreshold stands for a threshold of zero, since zero itself means that none is set. No margin lies between the two.
const ZeroThreshold = math.SmallestNonzeroFloat64

// Preference is how a user wants a class judged. Zero fields leave the model's own choice.
type Preference struct {
	Threshold float64 // the margin to exceed; overrides Precision
	Share     float64 // of the class among the user's inputs
	Precision float64 // the probability to exceed
}

// ThresholdOf returns the margin that a match of a class must exceed.
func (p Preference) ThresholdOf(class model.Head) float64 {
	if p.Threshold != 0 {
		return p.Threshold
	}
	wanted := class.Offset // the log odds at which the model matches by default
	if p.Precision != 0 {
		wanted = Logit(p.Precision)
	}
	return (wanted - p.offsetOf(class)) / class.Slope
}

func (p Preference) offsetOf(class model.Head) float64 {
	if p.Share == 0 {
		return class.Offset
	}
	return class.Offset + (Logit(p.Share) - Logit(class.Share)) // Bayes' rule: the odds follow the prior odds
}

// NewRule returns the rule for a preference for each class. Under a sequential one, no class judges what an earlier one has matched.
func (c *Compiled) NewRule(sequential bool, preferences ...Preference) (Rule, error) {
	rule := Rule{sequential: sequential, model: c.ID}
	for class, p := range preferences {
		h := c.Outline.Heads[class]
		if !(0 <= p.Share && p.Share < 1) || !(0 <= p.Precision && p.Precision < 1) || math.IsNaN(p.Threshold) {
			return Rule{}, fmt.Errorf("%s: share and precision must be fractions below 1, and the threshold a number", h.Name)
		}
		rule.classes = append(rule.classes, classRule{c.Schema.Classes[class], p.ThresholdOf(h), h.Slope, p.offsetOf(h)})
	}
	return rule, nil
}

// Judge scores a document and labels it.
func (r *Rule) Judge(s *Scorer, counts Counts) result.Result {
	judged, margins := result.Result{Label: result.Other, Model: r.model}, s.Margins(counts)
	heads := s.Outline.Heads
	for i, class := range r.classes {
		if r.sequential && judged.Label != result.Other {
			break
		}
		margin := Blended(heads, margins, i, nil)
		score := result.Score{
			Match: margin > class.threshold, Margin: margin, Probability: Sigmoid(class.slope*margin + class.offset),
		}
		if class.label == result.Shop {
			judged.Shop = score
		} else {
			judged.Review = score
		}
		if score.Match && judged.Label == result.Other {
			judged.Label = class.label
		}
	}
	judged.Kind = r.kindOf(heads, margins, judged.Label)
	return judged
}

// KindOf returns the kind of a page whose label is given.
func (r *Rule) KindOf(s *Scorer, counts Counts, label result.Label) result.Kind {
	return r.kindOf(s.Outline.Heads, s.Margins(counts), label)
}

func (r *Rule) kindOf(heads []model.Head, margins []float64, label result.Label) result.Kind {
	kinds := heads[len(r.classes):]
	if kind, _ := BestKinds(kinds, margins[len(r.classes):], label.String()); kind >= 0 {
		return result.Kind(kinds[kind].Name)
	}
	return ""
}

// Explain takes apart the margins of the result that Judge has just given.
func (r *Rule) Explain(s *Scorer, counts Counts, judged result.Result) result.Explanation {
	e := result.Explanation{Result: judged}
	for i, class := range r.classes {
		score, why := e.Review, &e.WhyReview
		if class.label == result.Shop {
			score, why = e.Shop, &e.WhyShop
		}
		if score != (result.Score{}) {
			*why = s.Explain(counts, i)
		}
	}
	return e
}

// Sigmoid turns log odds into a probability.
func Sigmoid(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Logit turns a probability into log odds.
func Logit(p float64) float64 { return math.Log(p / (1 - p)) }
