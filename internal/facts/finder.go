// Package facts finds a product's name, price and the like in a page's sheet.
// Its subpackages propose candidates, and a trained ranker for each field chooses one or none.
package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/facts/identity"
	"github.com/pageclass/pageclass/internal/facts/offer"
	"github.com/pageclass/pageclass/internal/facts/subject"
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/sheet"
)

// MaxValue is the length in bytes of the longest fact. A longer one is left out, as a cut one would be wrong.
const MaxValue = 300

// Rankers are the weights of each field's ranker, by its name.
type Rankers = map[string]map[string]float64

// Truth has the acceptable answers for the fields that are scored. With none, any answer is wrong.
type Truth map[Field][]string

// Accepts reports whether a value is an acceptable answer.
func (t Truth) Accepts(f Field, value string) bool {
	return slices.ContainsFunc(t[f], func(right string) bool { return f.Same(right, value) })
}

// Example is a page whose facts are known.
type Example struct {
	Sheet *sheet.Sheet
	Truth Truth
}

// Finder finds the facts of one page at a time. The zero value is ready.
type Finder struct {
	identity identity.Finder
	offer    offer.Finder
	subject  subject.Finder
	list     rank.List
}

// Find returns the values of [ProductFields] or [ReviewFields].
func (f *Finder) Find(s *sheet.Sheet, fields []Field, r Rankers) Values {
	return f.Visit(s, fields, r, nil)
}

// Visit is Find that shows each field's candidates to visit, with the index of the one chosen or -1.
func (f *Finder) Visit(s *sheet.Sheet, fields []Field, r Rankers, visit func(field Field, l *rank.List, chosen int)) (v Values) {
	for _, field := range fields {
		f.list.Reset()
		f.propose(s, field, &v)
		chosen, ok := rank.Weights(r[field.String()]).Choose(&f.list)
		if ok && len(f.list.Value(chosen)) <= MaxValue {
			v[field] = strings.Clone(strings.ToValidUTF8(f.list.Value(chosen), "")) // or it would keep the page's text alive
		} else {
			chosen = -1
		}
		if visit != nil {
			visit(field, &f.list, chosen)
		}
	}
	return v
}

func (f *Finder) propose(s *sheet.Sheet, field Field, v *Values) {
	switch l := &f.list; field {
	case Name:
		f.identity.Reset(s)
		f.identity.Names(l)
	case Price:
		f.offer.Reset(s, v[Name])
		f.offer.Prices(l)
	case Currency:
		f.offer.Currencies(l, v[Price])
	case Availability:
		f.offer.Availabilities(l, v[Price])
	case Brand:
		f.identity.Brands(l, v[Name])
	case Category:
		f.identity.Categories(l, v[Name])
	case SKU:
		f.identity.SKUs(l, v[Name])
	case GTIN:
		f.identity.GTINs(l, v[Name])
	case Subject:
		f.subject.Reset(s)
		f.subject.Names(l)
	case SubjectBrand:
		f.subject.Brands(l, v[Subject])
	case Rating:
		f.subject.Ratings(l, v[Subject])
	case FieldCount:
	}
}

// Explain takes apart the score of each fact that is found.
func (f *Finder) Explain(s *sheet.Sheet, fields []Field, r Rankers) (facts []result.FactExplanation) {
	f.Visit(s, fields, r, func(field Field, l *rank.List, chosen int) {
		if chosen < 0 {
			return
		}
		weights := rank.Weights(r[field.String()])
		fact := result.FactExplanation{Field: field.Key(), Value: strings.ToValidUTF8(l.Value(chosen), ""), Score: weights.Score(l, chosen)}
		for _, feature := range l.Features(chosen) {
			if value := weights[feature.Name] * feature.Value; value != 0 {
				fact.Contributions = append(fact.Contributions, result.Contribution{Feature: feature.Name, Value: value})
			}
		}
		slices.SortStableFunc(fact.Contributions, func(a, b result.Contribution) int { return cmp.Compare(b.Value, a.Value) })
		facts = append(facts, fact)
	})
	return facts
}
