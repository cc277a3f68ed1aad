package train

import (
	"iter"
	"strconv"
	"strings"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/features"
	"github.com/pageclass/pageclass/pageclass"
)

// PagePaperTables rebuilds Tables 4, 5 and 6 of Braslavski and Kiselev with
// [PaperPageSettings]. failures are the pages that could not be read.
func PagePaperTables(training, test iter.Seq[crawl.Page]) (tables []Table, failures []error, err error) {
	d, err := readPages(PageOptions{}, training, test)
	if err != nil {
		return nil, nil, err
	}
	tables, err = d.pagePaperTables()
	return tables, d.failures, err
}

func (d *dataset) pagePaperTables() ([]Table, error) {
	const terms = features.Terms
	paper := PaperPageSettings()
	shop, err := d.ablate("Table 4. Shop SVM", pageclass.Shop, [][]string{
		{terms}, {features.BuyButton}, {terms, features.BuyButton}, {terms, features.Brands}, {terms, features.URL},
		paper.Shop.Groups,
	})
	if err != nil {
		return nil, err
	}
	review, err := d.ablate("Table 5. Review SVM", pageclass.Review, [][]string{
		{terms}, {terms, features.URL}, {terms, features.Appraisal}, {terms, features.Textual}, paper.Review.Groups,
	})
	if err != nil {
		return nil, err
	}
	report, err := d.testOnLastPart(paper)
	if err != nil {
		return nil, err
	}
	return []Table{shop, review, report.confusionTable("Table 6. Three classes, shop overriding review")}, nil
}

func (d *dataset) testOnLastPart(s PageSettings) (*Report, error) {
	r, err := s.recipe()
	if err != nil {
		return nil, err
	}
	return d.validate(r, []fold{splitByPart(d.examples)}, "")
}

// ablate scores one SVM alone on all test pages, as the paper does, with each set of groups.
func (d *dataset) ablate(title string, class pageclass.Label, sets [][]string) (Table, error) {
	t := newTable(title, "features", "precision", "recall", "F1", "pages that match both")
	for _, groups := range sets {
		s := PaperPageSettings()
		if class == pageclass.Shop {
			s.Shop.Groups = groups
		} else {
			s.Review.Groups = groups
		}
		report, err := d.testOnLastPart(s)
		if err != nil {
			return Table{}, err
		}
		var tally Tally
		for _, c := range report.Cases {
			tally.add(c.Truth == class, c.score(class).Match)
		}
		t.add(strings.Join(groups, " + "), fraction(tally.Precision()), fraction(tally.Recall()), fraction(tally.F1()),
			strconv.Itoa(report.count(matchesBoth)))
	}
	return t, nil
}

func matchesBoth(c Case) bool { return c.Shop.Match && c.Review.Match }
