package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/pageclass/pageclass/internal/atomicfile"
	"github.com/pageclass/pageclass/internal/papers"
	"github.com/pageclass/pageclass/internal/report"
	"github.com/pageclass/pageclass/train"
)

type evalCommand struct {
	classifierFlags
	Against     string `placeholder:"builtin|FILE" help:"Compare the model with this one. The input then needs no labels."`
	Folds       *int   `placeholder:"K" help:"Train and measure by K-fold cross-validation grouped by site, instead of measuring a finished model."`
	PaperTables bool   `help:"Rebuild the paper's tables, training on the other paths and testing on the last."`
	Mistakes    bool   `help:"List the inputs that got a wrong label, and any wrong facts."`
	JSON        bool   `help:"Print every figure, and the mistakes, as one JSON object."`
	HTML        string `placeholder:"FILE" help:"Write the report, with plots, as one HTML file too."`
	trainingFlags
}

// Validate is kong's hook for checking values.
func (c *evalCommand) Validate() error {
	switch {
	case c.Folds != nil && *c.Folds < 2:
		return errors.New("--folds must be 2 or more")
	case c.PaperTables && len(c.Paths) < 2:
		return errors.New("--paper-tables takes training files and then a test file")
	case c.PaperTables && c.Facts != "":
		return errors.New("--facts has no effect with --paper-tables")
	case c.PaperTables && c.JSON:
		return errors.New("--json does not go with --paper-tables")
	case c.Against != "" && (c.Folds != nil || c.PaperTables):
		return errors.New("--against compares finished models, and does not go with --folds or --paper-tables")
	case c.Against != "" && modelFile(c.Against) == c.Model:
		return errors.New("--against names the model under test: give another there, or with --model")
	}
	return c.trainingFlags.Validate()
}

func (c *evalCommand) Run(s streams) error {
	if c.PaperTables {
		tables, failures, err := c.paperTables(s)
		inputErr := s.warnAll(failures)
		return cmp.Or(err, printTables(s.out, tables...), inputErr)
	}
	if err := c.reserveOutput(s, "--html", c.HTML, c.Model, modelFile(c.Against), c.Lists, c.Facts); err != nil {
		return err
	}
	if c.Against != "" {
		comparison, err := c.compare(s)
		if err := cmp.Or(s.refusal.err(), err); err != nil {
			return err
		}
		return c.show(s, report.Compare(comparison), comparison.Notes, comparison.Failures)
	}
	r, err := c.evaluate(s)
	if err := cmp.Or(s.refusal.err(), err); err != nil {
		return err
	}
	return c.show(s, report.Measure(r), r.Notes, r.Failures)
}

// figures are those of one model, or of two.
type figures interface {
	Tables() []report.Table
	MistakeTables() []report.Table
	WriteJSON(io.Writer) error
	WriteHTML(io.Writer) error
}

func (c *evalCommand) show(s streams, f figures, notes []string, failures []error) error {
	printNotes(s, notes)
	return cmp.Or(c.print(s.out, f), c.writeHTML(f), s.warnAll(failures))
}

func (c *evalCommand) print(out io.Writer, f figures) error {
	if c.JSON {
		return f.WriteJSON(out)
	}
	tables := f.Tables()
	if c.Mistakes {
		tables = append(tables, f.MistakeTables()...)
	}
	return printTables(out, tables...)
}

func (c *evalCommand) writeHTML(f figures) error {
	if c.HTML == "" {
		return nil
	}
	var page bytes.Buffer
	if err := f.WriteHTML(&page); err != nil {
		return err
	}
	return atomicfile.Write(c.HTML, &page)
}

func (c *evalCommand) evaluate(s streams) (*train.Report, error) {
	switch {
	case c.Folds != nil:
		t, err := c.read(s, &c.inputFlags, true)
		if err != nil {
			return nil, err
		}
		defer func() { printNotes(s, t.notes()) }()
		return t.crossValidate(*c.Folds)
	case c.Snippets:
		classifier, err := c.snippetClassifier()
		if err != nil {
			return nil, err
		}
		return train.EvaluateSnippets(classifier, c.snippets(s, nil))
	default:
		classifier, err := c.pageClassifier()
		if err != nil {
			return nil, err
		}
		facts, err := readOptional(c.Facts, train.ReadFacts)
		if err != nil {
			return nil, err
		}
		return train.EvaluateFacts(classifier, c.pages(s, nil), facts)
	}
}

func (c *evalCommand) paperTables(s streams) (tables []report.Table, failures []error, err error) {
	training, test := c.inputFlags, c.inputFlags
	training.Paths, test.Paths = c.Paths[:len(c.Paths)-1], c.Paths[len(c.Paths)-1:]
	if c.Snippets {
		return papers.SnippetTables(training.snippets(s, nil), test.snippets(s, nil))
	}
	return papers.PageTables(training.pages(s, nil), test.pages(s, nil))
}
