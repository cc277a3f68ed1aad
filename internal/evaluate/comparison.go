package evaluate

import (
	"slices"

	"github.com/pageclass/pageclass/pageclass"
)

// Comparison is how two models judged the same inputs.
type Comparison struct {
	// Model is the report of the model under test, and Against that of the other. Their Cases are the labelled inputs,
	// in one order.
	Model, Against *Report
	// Inputs counts all that both models judged, with a label or without.
	Inputs int
	// Shifts counts all the inputs whose answer changed.
	Shifts map[Shift]int
	// Changes lists those inputs in order, but of the [Unjudged] only the first [MaxListed] for each [Aspect].
	Changes []Change
	// Failed counts the inputs that could not be used. Failures has errors for the first [MaxListed],
	// after those for any bad rows of facts.
	Failed   int
	Failures []error
	// Notes are remarks on the input that are no failures.
	Notes []string
}

// MaxListed bounds the lists of a [Comparison] that would otherwise grow with unlabelled input.
const MaxListed = 100

// Answer is a label, with a kind if there is one.
type Answer struct {
	Label pageclass.Label `json:"label"`
	Kind  string          `json:"kind,omitempty"`
}

// Aspect is the part of an answer that changed.
type Aspect string

// The aspects. A kind counts as changed where the label is the same, and both models name a kind.
const (
	OfLabel Aspect = "label"
	OfKind  Aspect = "kind"
)

// Effect is what taking the model under test in place of the other does to an input.
type Effect string

// The effects.
const (
	Mended     Effect = "mended"
	Broken     Effect = "broken"
	StillWrong Effect = "still wrong"
	Unjudged   Effect = "unjudged" // the row does not state the aspect that changed
)

// Shift is a change from the other model's answer to that of the model under test. One of label has no kinds.
type Shift struct {
	Aspect Aspect `json:"aspect"`
	Effect Effect `json:"effect"`
	From   Answer `json:"from"`
	To     Answer `json:"to"`
}

// Change is an input on which the models disagree.
type Change struct {
	ID  string `json:"id"`
	URL string `json:"url,omitempty"`
	Shift
	Truth Answer `json:"truth,omitzero"` // zero for an input with no label
}

// ChangeOf compares two judgements of an input. Its Truth is Unknown if it has no label.
func ChangeOf(model, against Case) (c Change, changed bool) {
	c = Change{ID: model.ID, URL: model.URL}
	if model.Truth != pageclass.Unknown {
		c.Truth = Answer{model.Truth, model.Kind}
	}
	switch {
	case model.Label != against.Label:
		c.Shift = Shift{Aspect: OfLabel, From: Answer{Label: against.Label}, To: Answer{Label: model.Label}}
		c.Effect = c.effect(Answer{Label: c.Truth.Label}, c.Truth.Label != pageclass.Unknown)
	case model.CalledKind != against.CalledKind && model.CalledKind != "" && against.CalledKind != "":
		c.Shift = Shift{Aspect: OfKind, From: Answer{against.Label, against.CalledKind}, To: Answer{model.Label, model.CalledKind}}
		c.Effect = c.effect(c.Truth, c.Truth.Kind != "")
	default:
		return Change{}, false
	}
	return c, true
}

func (s Shift) effect(truth Answer, isStated bool) Effect {
	switch {
	case !isStated:
		return Unjudged
	case s.To == truth:
		return Mended
	case s.From == truth:
		return Broken
	default:
		return StillWrong
	}
}

// Count returns how many inputs changed in an aspect with an effect.
func (c *Comparison) Count(aspect Aspect, effect Effect) (n int) {
	for s, count := range c.Shifts {
		if s.Aspect == aspect && s.Effect == effect {
			n += count
		}
	}
	return n
}

// Difference is a figure of the model under test less that of the other, with its 95% interval by a paired bootstrap
// over sites. What is undefined is NaN, as is the interval of a single site.
type Difference struct{ Value, Low, High float64 }

// F1Difference is above zero where the model under test is the better.
func (c *Comparison) F1Difference(class pageclass.Label) Difference {
	return c.difference(c.Model.Tally(class).F1()-c.Against.Tally(class).F1(), outcomeFor(class), Tally.F1)
}

// ErrorDifference is in wrong labels, and so is below zero where the model under test is the better.
func (c *Comparison) ErrorDifference() Difference {
	return c.difference(float64(c.Model.Count(IsWrong)-c.Against.Count(IsWrong)),
		func(c Case) (truth, called bool) { return true, !IsWrong(c) },
		func(t Tally) float64 { return float64(t.Misses) })
}

func (c *Comparison) difference(value float64, of outcome, figure func(Tally) float64) Difference {
	var differences []float64
	if cases := c.Model.Cases; slices.ContainsFunc(cases, func(c Case) bool { return c.Site != cases[0].Site }) {
		differences = resample(c.Model, of, figure)
		for i, other := range resample(c.Against, of, figure) {
			differences[i] -= other
		}
	}
	low, high := interval(differences)
	return Difference{value, low, high}
}

// IsWrong reports whether the case was given a wrong label.
func IsWrong(c Case) bool { return c.Label != c.Truth }
