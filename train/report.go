package train

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// Case is one labelled input and how it was judged.
type Case struct {
	ID, URL          string
	Site, Lang, Kind string
	Truth, Label     pageclass.Label
	Shop, Review     model.Score

	altered  []pageclass.Label // given to each altered copy
	webLabel pageclass.Label   // given with the web's mix stated
}

func (c *Case) score(class pageclass.Label) model.Score {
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

	alterations []string
}

// add takes a row that a finished model has judged.
func (r *Report) add(row crawl.Row, notes crawl.Notes) {
	if row.Error != "" {
		r.Failures = append(r.Failures, fmt.Errorf("%s: %s", row.ID, row.Error))
	}
	if row.Result == nil {
		return
	}
	c, err := newCase(row.ID, row.URL, notes, r.Classes)
	if err != nil {
		r.Failures = append(r.Failures, err)
		return
	}
	c.Label, c.Shop, c.Review, c.Lang = row.Label, row.Shop, row.Review, cmp.Or(c.Lang, row.Lang)
	r.Cases = append(r.Cases, c)
}

// finish completes the report of a finished model.
func (r *Report) finish(m *model.Model) (*Report, error) {
	if len(r.Cases) == 0 {
		causes := r.Failures[:min(len(r.Failures), 3)]
		return nil, errors.Join(errors.New("there is no labelled input to evaluate"), errors.Join(causes...))
	}
	r.Method = "model " + m.ID()
	return r, judgeForWeb(m.Spec(), r.Classes, r.Cases)
}

// Where returns the report of the cases that keep accepts.
func (r *Report) Where(keep func(Case) bool) *Report {
	part := *r
	part.Cases = filter(r.Cases, keep)
	return &part
}

// Tally counts the outcomes for one class. A figure whose denominator is zero is NaN.
type Tally struct {
	Hits, Misses, FalseAlarms, Rejections int
}

func (t *Tally) add(truth, called bool) {
	switch {
	case truth && called:
		t.Hits++
	case truth:
		t.Misses++
	case called:
		t.FalseAlarms++
	default:
		t.Rejections++
	}
}

func ratio(part, whole int) float64 { return float64(part) / float64(whole) }

// Precision is the share of the inputs given the label that deserve it.
func (t Tally) Precision() float64 { return ratio(t.Hits, t.Hits+t.FalseAlarms) }

// Recall is the share of the inputs of the class that were given its label.
func (t Tally) Recall() float64 { return ratio(t.Hits, t.Hits+t.Misses) }

// F1 is the harmonic mean of precision and recall.
func (t Tally) F1() float64 { return ratio(2*t.Hits, 2*t.Hits+t.Misses+t.FalseAlarms) }

// Accuracy is the share of all inputs that were put on the right side.
func (t Tally) Accuracy() float64 {
	return ratio(t.Hits+t.Rejections, t.Hits+t.Rejections+t.Misses+t.FalseAlarms)
}

// BalancedAccuracy is the mean of the accuracies inside and outside the class.
func (t Tally) BalancedAccuracy() float64 {
	return (t.Recall() + ratio(t.Rejections, t.Rejections+t.FalseAlarms)) / 2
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
	others := r.Where(func(c Case) bool { return c.Truth == pageclass.Other })
	return ratio(others.count(func(c Case) bool { return slices.Contains(r.Classes, c.Label) }), len(others.Cases))
}

func (r *Report) count(match func(Case) bool) (n int) {
	for _, c := range r.Cases {
		if match(c) {
			n++
		}
	}
	return n
}

// f1Interval is the 95% bootstrap interval of F1. It resamples whole sites, whose pages are alike.
func (r *Report) f1Interval(class pageclass.Label) (low, high float64) {
	bySite := map[string]Tally{}
	for _, c := range r.Cases {
		t := bySite[c.Site]
		t.add(c.Truth == class, c.Label == class)
		bySite[c.Site] = t
	}
	var sites []Tally
	for _, site := range slices.Sorted(maps.Keys(bySite)) {
		sites = append(sites, bySite[site])
	}
	const resamples = 1000
	var scores []float64
	random := rand.New(rand.NewPCG(0, 0))
	for range resamples {
		var sum Tally
		for range sites {
			t := sites[random.IntN(len(sites))]
			sum.Hits, sum.Misses, sum.FalseAlarms = sum.Hits+t.Hits, sum.Misses+t.Misses, sum.FalseAlarms+t.FalseAlarms
		}
		if f1 := sum.F1(); !math.IsNaN(f1) {
			scores = append(scores, f1)
		}
	}
	if len(scores) == 0 {
		return math.NaN(), math.NaN()
	}
	slices.Sort(scores)
	return scores[len(scores)*25/1000], scores[len(scores)*975/1000]
}

// bin is the cases whose probabilities lie in one tenth of the range.
type bin struct {
	cases               int
	predicted, observed float64 // the mean probability, and the share that are of the class
}

func (r *Report) calibration(class pageclass.Label) []bin {
	bins := make([]bin, 10)
	for _, c := range r.Cases {
		score := c.score(class)
		if score == (model.Score{}) {
			continue
		}
		b := &bins[min(int(score.Probability*float64(len(bins))), len(bins)-1)]
		b.cases++
		b.predicted += score.Probability
		if c.Truth == class {
			b.observed++
		}
	}
	bins = filter(bins, func(b bin) bool { return b.cases > 0 })
	for i, b := range bins {
		bins[i].predicted, bins[i].observed = b.predicted/float64(b.cases), b.observed/float64(b.cases)
	}
	return bins
}

// CalibrationError is the expected gap between a probability and the truth, over ten bins of equal width.
func (r *Report) CalibrationError(class pageclass.Label) float64 {
	var gap, cases float64
	for _, b := range r.calibration(class) {
		gap, cases = gap+float64(b.cases)*math.Abs(b.predicted-b.observed), cases+float64(b.cases)
	}
	return gap / cases
}
