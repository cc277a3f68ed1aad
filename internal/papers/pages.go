// Package papers rebuilds the tables of the two papers that pageclass implements.
package papers

import (
	"iter"
	"strconv"
	"strings"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/fit"
	"github.com/pageclass/pageclass/internal/labelled"
	"github.com/pageclass/pageclass/internal/report"
	"github.com/pageclass/pageclass/pageclass"
)

// PageTables rebuilds Tables 4, 5 and 6 of Braslavski and Kiselev with
// [fit.PaperPageSettings]. failures are the pages that could not be read.
func PageTables(training, test iter.Seq[crawl.Page]) (tables []report.Table, failures []error, err error) {
	data, err := labelled.ReadPages(labelled.PageOptions{ForValidation: true}, training, test)
	if err != nil {
		return nil, nil, err
	}
	tables, err = pageTables(data)
	return tables, data.Failures, err
}

func pageTables(data *labelled.Pages) ([]report.Table, error) {
	const terms = counts.Terms
	paper := fit.PaperPageSettings()
	shop, err := ablate(data, "Table 4. Shop SVM", pageclass.Shop, [][]string{
		{terms}, {counts.BuyButton}, {terms, counts.BuyButton}, {terms, counts.Brands}, {terms, counts.URL},
		paper.Shop.Groups,
	})
	if err != nil {
		return nil, err
	}
	review, err := ablate(data, "Table 5. Review SVM", pageclass.Review, [][]string{
		{terms}, {terms, counts.URL}, {terms, counts.Appraisal}, {terms, counts.Textual}, paper.Review.Groups,
	})
	if err != nil {
		return nil, err
	}
	r, err := testOnLastPart(data, paper)
	if err != nil {
		return nil, err
	}
	return []report.Table{shop, review, report.Confusion(r, "Table 6. Three classes, shop overriding review")}, nil
}

func testOnLastPart(data *labelled.Pages, s fit.PageSettings) (*evaluate.Report, error) {
	t, err := data.Examples.Trainer(s)
	if err != nil {
		return nil, err
	}
	e, err := data.Experiment(t)
	if err != nil {
		return nil, err
	}
	e.Alterations = nil
	return e.HoldOut(data.PartSizes[0])
}

// ablate scores one SVM alone on all test pages, as the paper does, with each set of groups.
func ablate(data *labelled.Pages, title string, class pageclass.Label, sets [][]string) (report.Table, error) {
	t := report.NewTable(title, "features", "precision", "recall", "F1", "pages that match both")
	for _, groups := range sets {
		s := fit.PaperPageSettings()
		if class == pageclass.Shop {
			s.Shop.Groups = groups
		} else {
			s.Review.Groups = groups
		}
		r, err := testOnLastPart(data, s)
		if err != nil {
			return report.Table{}, err
		}
		tally := evaluate.TallyMatches(r, class)
		t.Add(strings.Join(groups, " + "), report.Fraction(tally.Precision()), report.Fraction(tally.Recall()), report.Fraction(tally.F1()),
			strconv.Itoa(r.Count(evaluate.MatchesBoth)))
	}
	return t, nil
}
