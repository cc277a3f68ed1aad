// Package evaluate measures how labelled inputs were judged, and runs cross-validation.
//
// Package train exports [Case], [Report] and [Tally] with their methods. What only reports need is a function.
package evaluate

import (
	"cmp"
	"slices"

	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// Case is one labelled input and how it was judged.
type Case struct {
	ID, URL, File string
	// Site, Set, Lang, Kind and Borderline are what the row says of itself. Where it states no language, Lang is CalledLang.
	Site, Set, Lang, Kind string
	Borderline            bool
	Truth, Label          pageclass.Label
	// CalledKind and CalledLang are the classifier's answers, as Label is.
	CalledKind, CalledLang string
	Shop, Review           model.Score

	altered     []pageclass.Label // given to each altered copy
	langAssumed bool              // Lang is not the row's own
	facts       Facts
}

// Score returns the judgement of one class's SVM.
func (c Case) Score(class pageclass.Label) model.Score {
	if class == pageclass.Shop {
		return c.Shop
	}
	return c.Review
}

// Report is how a model, or a way of training one, did on labelled inputs.
type Report struct {
	Method  string
	Classes []pageclass.Label // besides Other
	Cases   []Case
	// Failures are the inputs that could not be read. No figure counts them.
	Failures []error
	// Notes are remarks on the input of a finished model that are no failures.
	Notes []string

	alterations []string
}

// Where returns the report of the cases that keep accepts.
func (r *Report) Where(keep func(Case) bool) *Report {
	part := *r
	part.Cases = slices.DeleteFunc(slices.Clone(r.Cases), func(c Case) bool { return !keep(c) })
	return &part
}

// Count returns how many cases match.
func (r *Report) Count(match func(Case) bool) (n int) {
	for _, c := range r.Cases {
		if match(c) {
			n++
		}
	}
	return n
}

// share returns the fraction that match, of the cases that among accepts.
func (r *Report) share(match, among func(Case) bool) float64 {
	return Ratio(r.Count(func(c Case) bool { return among(c) && match(c) }), r.Count(among))
}

// Tally counts the outcomes for a class by the final label, in which shop overrides review.
func (r *Report) Tally(class pageclass.Label) (t Tally) {
	for _, c := range r.Cases {
		t.add(c.Truth == class, c.Label == class)
	}
	return t
}

// FalseAlarmRate is the share of the inputs labelled Other that were called a shop or a review.
func (r *Report) FalseAlarmRate() float64 {
	return r.share(
		func(c Case) bool { return slices.Contains(r.Classes, c.Label) },
		func(c Case) bool { return c.Truth == pageclass.Other })
}

// TallyMatches counts the outcomes of one class's SVM alone, whatever the final label.
func TallyMatches(r *Report, class pageclass.Label) (t Tally) {
	for _, c := range r.Cases {
		t.add(c.Truth == class, c.Score(class).Match)
	}
	return t
}

// MatchesBoth reports whether both SVMs matched the case.
func MatchesBoth(c Case) bool { return c.Shop.Match && c.Review.Match }

// Alteration is how the altered copies of one kind were judged, of those that could be.
type Alteration struct {
	Name    string
	Changed float64 // the share whose label is not that of the original
	Report  *Report // with the copies' labels
}

// Alterations returns what a cross-validation found on altered copies of its inputs.
func Alterations(r *Report) (alterations []Alteration) {
	for i, name := range r.alterations {
		copies := r.Where(func(c Case) bool { return c.altered[i] != pageclass.Unknown })
		changed := copies.Count(func(c Case) bool { return c.altered[i] != c.Label })
		for j, c := range copies.Cases {
			copies.Cases[j].Label = c.altered[i]
		}
		alterations = append(alterations, Alteration{name, Ratio(changed, len(copies.Cases)), copies})
	}
	return alterations
}

// Judged returns the case with a classifier's result. A language that its row stated stays.
func Judged(c Case, r pageclass.Result) Case {
	c.langAssumed = c.Lang == ""
	c.Label, c.Shop, c.Review, c.Lang = r.Label, r.Shop, r.Review, cmp.Or(c.Lang, r.Lang)
	c.CalledKind, c.CalledLang = string(r.Kind), r.Lang
	return c
}
