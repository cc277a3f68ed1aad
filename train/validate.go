package train

import (
	"errors"
	"fmt"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

// crossValidate judges each example by a model that saw nothing of its site.
func (d *dataset) crossValidate(r *recipe, k int) (*Report, error) {
	if k < 2 {
		return nil, errors.New("cross-validation needs at least 2 folds")
	}
	if err := d.checkSize(judgeable(d.examples)); err != nil {
		return nil, err
	}
	folds := splitBySite(d.examples, min(k, len(d.sites)), r.seed)
	return d.validate(r, folds, fmt.Sprintf("%d-fold cross-validation grouped by site", len(folds)))
}

func (d *dataset) validate(r *recipe, folds []fold, method string) (*Report, error) {
	report := &Report{Method: method, Classes: d.classes, Failures: d.failures, alterations: d.alterations}
	for i, f := range folds {
		spec, err := d.fit(f.train, r)
		if err != nil {
			return nil, fmt.Errorf("training part %d of %d: %w", i+1, len(folds), err)
		}
		cases, err := d.judgeAll(spec, f.test)
		if err != nil {
			return nil, err
		}
		report.Cases = append(report.Cases, cases...)
	}
	return report, nil
}

func (d *dataset) judgeAll(spec model.Spec, examples []*example) ([]Case, error) {
	scorer, err := linear.NewScorer(spec, d.dict, d.schema.Zones)
	if err != nil {
		return nil, err
	}
	plain, err := newJudge(spec, d.classes, nil)
	if err != nil {
		return nil, err
	}
	cases := make([]Case, len(examples))
	for i, e := range examples {
		c := e.Case
		if e.counts != nil {
			c.Label, c.Shop, c.Review = plain.judge(scorer.Margins(e.counts))
		}
		for _, counts := range e.copies {
			label := pageclass.Unknown
			if counts != nil {
				label, _, _ = plain.judge(scorer.Margins(counts))
			}
			c.altered = append(c.altered, label)
		}
		cases[i] = c
	}
	return cases, judgeForWeb(spec, d.classes, cases)
}

// webShares is a guess at the open web. The page paper found about 4% shops and far fewer reviews.
var webShares = map[pageclass.Label]float64{pageclass.Shop: 0.04, pageclass.Review: 0.005}

// judgeForWeb finds the label that each case gets when the web's mix is stated.
func judgeForWeb(spec model.Spec, classes []pageclass.Label, cases []Case) error {
	web, err := newJudge(spec, classes, webShares)
	if err != nil {
		return err
	}
	for i := range cases {
		c := &cases[i]
		var margins linear.Margins
		for class, label := range classes {
			margins[class] = c.score(label).Margin
		}
		if c.Label != pageclass.Unknown {
			c.webLabel, _, _ = web.judge(margins)
		}
	}
	return nil
}

// judge turns margins into a label as a classifier does.
type judge struct {
	classes []pageclass.Label
	rules   []linear.Rule
}

func newJudge(spec model.Spec, classes []pageclass.Label, shares map[pageclass.Label]float64) (judge, error) {
	j := judge{classes: classes}
	for class, c := range spec.Classes {
		rule, err := linear.NewRule(c, linear.Preference{Share: shares[classes[class]]})
		if err != nil {
			return judge{}, err
		}
		j.rules = append(j.rules, rule)
	}
	return j, nil
}

func (j judge) judge(margins linear.Margins) (label pageclass.Label, shop, review model.Score) {
	for class, rule := range j.rules {
		if j.classes[class] == pageclass.Shop {
			shop = rule.Score(margins[class])
		} else {
			review = rule.Score(margins[class])
		}
	}
	return pageclass.LabelOf(shop, review), shop, review
}
