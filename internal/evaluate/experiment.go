package evaluate

import (
	"errors"
	"fmt"

	"github.com/pageclass/pageclass/internal/folds"
	"github.com/pageclass/pageclass/internal/parallel"
	"github.com/pageclass/pageclass/pageclass"
)

// Experiment is labelled inputs and a way to train on some of them. An input is known by its index in Cases.
type Experiment struct {
	Classes  []pageclass.Label
	Cases    []Case // not judged yet
	Failures []error
	// Alterations name the altered copies of each input that are judged too.
	Alterations []string
	// Train makes a classifier from the given inputs.
	Train func(inputs []int) (Judge, error)
}

// Judge classifies an input, or its copy with the alteration of that index. It is called on all cores.
type Judge func(input, alteration int) (Verdict, error)

// Verdict is the result for an input, with its facts where those are scored.
type Verdict struct {
	pageclass.Result
	Facts Facts
}

// Of returns the case with the verdict.
func (v Verdict) Of(c Case) Case {
	c.facts = v.Facts
	return Judged(c, v.Result)
}

// Unaltered is the alteration that asks a [Judge] for the input itself.
const Unaltered = -1

// CrossValidate judges each input by a model that saw nothing of its site.
func (e Experiment) CrossValidate(k int, seed uint64) (*Report, error) {
	if k < 2 {
		return nil, errors.New("cross-validation needs at least 2 folds")
	}
	members := make([]folds.Member, len(e.Cases))
	for i, c := range e.Cases {
		members[i] = folds.Member{Site: c.Site, Truth: c.Truth}
	}
	split := folds.BySite(members, k, seed)
	return e.run(fmt.Sprintf("%d-fold cross-validation grouped by site", len(split)), split...)
}

// HoldOut trains on the first n inputs and judges the rest.
func (e Experiment) HoldOut(n int) (*Report, error) {
	inputs := make([]int, len(e.Cases))
	for i := range inputs {
		inputs[i] = i
	}
	return e.run("held out from training", folds.Fold{Train: inputs[:n], Test: inputs[n:]})
}

func (e Experiment) run(method string, split ...folds.Fold) (*Report, error) {
	report := &Report{Method: method, Classes: e.Classes, Failures: e.Failures, alterations: e.Alterations}
	for i, f := range split {
		judge, err := e.Train(f.Train)
		if err != nil {
			return nil, fmt.Errorf("training part %d of %d: %w", i+1, len(split), err)
		}
		cases, err := parallel.Collect(f.Test, func(input int) (Case, error) { return e.test(judge, input) })
		if err != nil {
			return nil, err
		}
		report.Cases = append(report.Cases, cases...)
	}
	return report, nil
}

func (e Experiment) test(judge Judge, input int) (Case, error) {
	c := e.Cases[input]
	verdict, err := judge(input, Unaltered)
	if err != nil {
		return Case{}, fmt.Errorf("%s: %w", c.ID, err)
	}
	for i, name := range e.Alterations {
		altered, err := judge(input, i)
		if err != nil {
			return Case{}, fmt.Errorf("%s with %s: %w", c.ID, name, err)
		}
		c.altered = append(c.altered, altered.Label)
	}
	return verdict.Of(c), nil
}
