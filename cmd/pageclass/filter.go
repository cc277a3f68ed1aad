package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/pageclass"
)

// filterFlags say which pages classify and extract choose, and what becomes of them.
type filterFlags struct {
	rowFlags
	keepFlag
	Unsure positive `placeholder:"N" help:"Write only the N pages nearest to a threshold, at most two a site, as rows to label and train on."`
}

// pageJudge gives the row of a page.
type pageJudge[R judgedRow] func(crawl.Page, *pageclass.Classifier) R

// filterRun is one run of classify or extract.
type filterRun[R judgedRow] struct {
	*filterFlags
	input      *classifierFlags
	format     rowFormat[R]
	judge      pageJudge[R]
	classifier *pageclass.Classifier
	count      tally
}

// filter judges the pages and writes those that are chosen, and then the closing count.
func (format rowFormat[R]) filter(s streams, input *classifierFlags, f *filterFlags, judge pageJudge[R]) error {
	options, err := input.pageOptions()
	if err != nil {
		return err
	}
	run := filterRun[R]{filterFlags: f, input: input, format: format, judge: judge, count: tally{listsLabels: true}}
	if run.classifier, err = newPageClassifier(options); err != nil {
		return err
	}
	used := format.fields
	if f.Unsure > 0 {
		used = pickFields
	}
	if err := cmp.Or(f.checkOnly(run.classifier.Model), f.applyToPages(&input.inputFlags, used)); err != nil {
		return err
	}
	if f.Unsure > 0 {
		return run.count.close(s, run.writePicks(s, crawl.NewUnsure(int(f.Unsure), run.classifier, options)))
	}
	return run.count.close(s, run.writeRows(s))
}

func (r *filterRun[R]) isTable(s streams) bool { return r.wantsTable(s) && len(r.Keep) == 0 }

func (r *filterRun[R]) writeRows(s streams) error {
	isTable := r.isTable(s)
	return withProgress(s, r.input.Paths, func(s streams, advance func(int64)) error {
		write := r.format.start(s.out, &r.rowFlags, isTable)
		rows := crawl.Map(r.input.pages(s, advance), func(p crawl.Page) R { return r.judge(p, r.classifier) })
		return writeEach(s.out, rows, func(row R, w io.Writer) error {
			r.count.add(r.format.outcome(row))
			return write(row, w)
		})
	})
}

// writePicks names failed inputs on standard error, so that the output has only rows to label.
func (r *filterRun[R]) writePicks(s streams, unsure *crawl.Unsure) error {
	offer := func(p crawl.Page) crawl.Row {
		p = p.Hold(int64(r.input.MaxPageSize))
		row := p.Classify(r.classifier)
		if r.chooses(row) {
			if err := unsure.Offer(p, row); err != nil {
				row.Error = err.Error()
			}
		}
		return row
	}
	err := withProgress(s, r.input.Paths, func(s streams, advance func(int64)) error {
		return writeEach(s.out, crawl.Map(r.input.pages(s, advance), offer), func(row crawl.Row, _ io.Writer) error {
			if r.count.add(row); row.Error != "" {
				s.warn(fmt.Errorf("%s: %s", row.ID, row.Error))
			}
			return nil
		})
	})
	if err := cmp.Or(s.refusal.err(), err); err != nil {
		return err
	}
	write := crawl.Pick.WriteJSON
	if r.isTable(s) {
		writeLine := labelFormat.start(s.out, &r.rowFlags, true)
		write = func(pick crawl.Pick, w io.Writer) error { return writeLine(pick.Row, w) }
	}
	return writeEach(s.out, slices.Values(unsure.Picks()), write)
}
