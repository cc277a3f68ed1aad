package linear

import (
	"fmt"
	"math"

	"github.com/pageclass/pageclass/model"
)

// Rule turns the margin of one class into a score.
type Rule struct {
	threshold, slope, offset float64
}

// Preference is how a user wants a class judged. Zero fields leave the model's own choice.
type Preference struct {
	Threshold float64 // the margin to exceed; overrides Precision
	Share     float64 // of the class among the user's inputs
	Precision float64 // the probability to exceed
}

// NewRule returns the rule for a class.
func NewRule(c model.Class, p Preference) (Rule, error) {
	if !(0 <= p.Share && p.Share < 1) || !(0 <= p.Precision && p.Precision < 1) || math.IsNaN(p.Threshold) {
		return Rule{}, fmt.Errorf("%s: share and precision must be fractions below 1, and the threshold a number", c.Name)
	}
	r := Rule{threshold: p.Threshold, slope: c.Slope, offset: c.Offset}
	if p.Share != 0 {
		r.offset += Logit(p.Share) - Logit(c.Share) // Bayes' rule: the odds follow the prior odds
	}
	if p.Threshold == 0 {
		wanted := c.Offset // the log odds at which the model matches by default
		if p.Precision != 0 {
			wanted = Logit(p.Precision)
		}
		r.threshold = (wanted - r.offset) / r.slope
	}
	return r, nil
}

// Score judges a margin.
func (r Rule) Score(margin float64) model.Score {
	return model.Score{Match: margin > r.threshold, Margin: margin, Probability: Sigmoid(r.slope*margin + r.offset)}
}

// Sigmoid turns log odds into a probability.
func Sigmoid(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Logit turns a probability into log odds.
func Logit(p float64) float64 { return math.Log(p / (1 - p)) }
