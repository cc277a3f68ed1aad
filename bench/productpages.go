package main

import (
	"errors"
	"os"
	"slices"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/facts"
	"github.com/pageclass/pageclass/internal/facts/factfit"
	"github.com/pageclass/pageclass/internal/folds"
	"github.com/pageclass/pageclass/internal/sheet"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/train"
)

// productPages are the product pages that have a row of facts, with the truth of each.
type productPages struct {
	pages  []page
	truths []facts.Truth
}

func readProductPages(c *corpus) (products productPages, err error) {
	manifests := slices.Concat(trainingManifests, scoringManifests)
	truths, err := readProductTruths(c.path("facts.jsonl"), c.paths(manifests))
	if err != nil {
		return products, err
	}
	pages, err := c.pages(manifests...)
	for _, p := range pages {
		if truth := truths[p.ID]; len(truth) > 0 {
			products.pages, products.truths = append(products.pages, p), append(products.truths, truth)
		}
	}
	return products, err
}

// readProductTruths takes them from an evaluation, so that they are those that `pageclass eval` scores against.
func readProductTruths(path string, manifests []string) (byID map[string]facts.Truth, err error) {
	rows, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	stated, err := train.ReadFacts(rows)
	if err != nil {
		return nil, err
	}
	classifier, err := pageclass.New(pageclass.Options{})
	if err != nil {
		return nil, err
	}
	report, err := train.EvaluateFacts(classifier, crawl.Reader{}.Files(manifests...), stated)
	if err != nil {
		return nil, err
	}
	byID = map[string]facts.Truth{}
	for _, c := range report.Cases {
		byID[c.ID] = facts.Truth{}
		for _, field := range facts.ProductFields {
			if fact, scored := evaluate.FactOf(c, field); scored {
				byID[c.ID][field] = fact.Truth
			}
		}
	}
	return byID, errors.Join(report.Failures...)
}

// crossValidate finds each page's product with rankers that saw nothing of its site.
func (products productPages) crossValidate() []pageclass.Product {
	examples, members := make([]facts.Example, len(products.pages)), make([]folds.Member, len(products.pages))
	for i, p := range products.pages {
		examples[i] = facts.Example{Sheet: sheet.Read(p.HTML, known(p)), Truth: products.truths[i]}
		members[i] = folds.Member{Site: p.Site, Truth: pageclass.Shop}
	}
	const foldCount, seed = 5, 1
	var finder facts.Finder
	found := make([]pageclass.Product, len(examples))
	for _, fold := range folds.BySite(members, foldCount, seed) {
		var training []facts.Example
		for _, i := range fold.Train {
			training = append(training, examples[i])
		}
		rankers := factfit.Train(training)
		for _, i := range fold.Test {
			values := finder.Find(examples[i].Sheet, facts.ProductFields, rankers)
			found[i] = orEmpty(values.Product())
		}
	}
	return found
}

func (products productPages) score(found []pageclass.Product) *train.Report {
	report := new(train.Report)
	for i, truth := range products.truths {
		verdict := evaluate.Verdict{Facts: evaluate.Facts{Truth: truth, Answers: facts.ValuesOf(&found[i], facts.ProductFields)}}
		report.Cases = append(report.Cases, verdict.Of(train.Case{Truth: pageclass.Shop}))
	}
	return report
}
