package main

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
)

type explainCommand struct {
	factFlags
	rowFlags
	Snippets bool `help:"The input is snippets, not pages."`
	Top      uint `default:"10" help:"How many features to list each way; the rest are summed. 0 lists all."`
}

func (c *explainCommand) Run(s streams) error {
	rows, err := c.explain(s)
	if err != nil {
		return err
	}
	var count tally
	write := crawl.ExplainedRow.WriteJSON
	if c.wantsTable(s) {
		write = writeExplanation
	}
	err = writeEach(s.out, rows, func(row crawl.ExplainedRow, w io.Writer) error {
		if count.add(row.Row); !c.keeps(row.Row) {
			return nil
		}
		shorten(&row.WhyShop.Contributions, int(c.Top))
		shorten(&row.WhyReview.Contributions, int(c.Top))
		for i := range row.WhyProduct {
			shorten(&row.WhyProduct[i].Contributions, int(c.Top))
		}
		return write(row, w)
	})
	return cmp.Or(err, count.err())
}

func (c *explainCommand) explain(s streams) (iter.Seq[crawl.ExplainedRow], error) {
	if c.Snippets {
		classifier, err := c.snippetClassifier()
		if err != nil {
			return nil, err
		}
		explain := func(row crawl.Snippet) crawl.ExplainedRow { return row.Explain(classifier) }
		return mapped(c.snippets(s, nil), explain), c.checkOnly(classifier.Model)
	}
	classifier, err := c.pageClassifier()
	if err != nil {
		return nil, err
	}
	explain := func(p crawl.Page) crawl.ExplainedRow { return c.withKind(p).Explain(classifier) }
	return crawl.Map(c.pages(s, nil), explain), c.checkOnly(classifier.Model)
}

// shorten keeps the n contributions at each end and sums the rest, so that all still add up to the margin.
func shorten(contributions *[]model.Contribution, n int) {
	all := *contributions
	if n == 0 || len(all) <= 2*n+1 {
		return
	}
	rest := model.Contribution{Feature: fmt.Sprintf("(%d other features)", len(all)-2*n)}
	for _, c := range all[n : len(all)-n] {
		rest.Value += c.Value
	}
	*contributions = slices.Concat(all[:n], []model.Contribution{rest}, all[len(all)-n:])
}

// verdict is the label, with its kind or with the reason why it is unknown.
func verdict(r pageclass.Result) string {
	if r.Kind != "" {
		return fmt.Sprintf("%s (%s)", r.Label, r.Kind)
	}
	return strings.TrimSpace(r.Label.String() + " " + r.Reason)
}

func writeExplanation(row crawl.ExplainedRow, w io.Writer) error {
	if row.Error != "" {
		_, err := fmt.Fprintf(w, "%s\n\n", text.Printable(row.ID+": "+row.Error))
		return err
	}
	lines := fmt.Appendf(nil, "%s\n", text.Printable(row.ID+": "+verdict(row.Result)))
	for _, svm := range []struct {
		name  string
		score model.Score
		why   model.Explanation
	}{{"shop", row.Shop, row.WhyShop}, {"review", row.Review, row.WhyReview}} {
		if svm.score == (model.Score{}) {
			continue
		}
		lines = fmt.Appendf(lines, "\n  %+.3f  %s margin, probability %s\n", svm.score.Margin, svm.name, chance(svm.score))
		lines = appendContributions(lines, append(svm.why.Contributions, model.Contribution{Feature: "(intercept)", Value: svm.why.Intercept}))
	}
	for _, fact := range row.WhyProduct {
		lines = fmt.Appendf(lines, "\n  %+.3f  %s: %s\n", fact.Score, fact.Field, text.Printable(fact.Value))
		lines = appendContributions(lines, fact.Contributions)
	}
	_, err := w.Write(append(lines, '\n'))
	return err
}

func appendContributions(lines []byte, contributions []model.Contribution) []byte {
	for _, c := range contributions {
		lines = fmt.Appendf(lines, "    %+.3f  %s\n", c.Value, text.Printable(c.Feature))
	}
	return lines
}
