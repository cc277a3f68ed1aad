package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/signal"
	"slices"
	"syscall"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/atomicfile"
	"github.com/pageclass/pageclass/pageclass"
)

// filterFlags say which pages classify and extract choose, and what becomes of them.
type filterFlags struct {
	rowFlags
	keepFlag
	Write  string   `xor:"chosen" placeholder:"FILE" help:"Copy the chosen inputs to a .warc.gz, .warc, .jsonl or .jsonl.gz file."`
	Unsure positive `xor:"chosen" placeholder:"N" help:"Write only the N pages nearest to a threshold, at most two a site, as rows to label and train on."`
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
	if f.Write != "" {
		return run.count.close(s, run.writeCopies(s))
	}
	return run.count.close(s, run.writeRows(s, nil))
}

func (r *filterRun[R]) isTable(s streams) bool { return r.wantsTable(s) && len(r.Keep) == 0 }

// copiedRow is a row and, if its page is chosen for --write, the copy or why there is none.
type copiedRow[R judgedRow] struct {
	row     R
	content []byte
	err     error
}

func (r *filterRun[R]) judgeAndCopy(p crawl.Page) (c copiedRow[R]) {
	copier := r.input.copier
	if copier != nil && p.ID == standardInput {
		p = p.Hold(int64(r.input.MaxPageSize))
	}
	if c.row = r.judge(p, r.classifier); copier != nil && r.chooses(r.format.outcome(c.row)) {
		c.content, c.err = copier.Copy(p)
	}
	return c
}

// writeRows writes the copies too, if there is a file for them.
func (r *filterRun[R]) writeRows(s streams, file io.Writer) error {
	isTable := r.isTable(s)
	return withProgress(s, r.input.Paths, func(s streams, advance func(int64)) error {
		write := r.format.start(s.out, &r.rowFlags, isTable)
		return writeEach(s.out, crawl.Map(r.input.pages(s, advance), r.judgeAndCopy), func(c copiedRow[R], w io.Writer) error {
			outcome := r.format.outcome(c.row)
			if c.err != nil {
				outcome.Error = c.err.Error()
				s.warn(fmt.Errorf("%s is not written: %w", outcome.ID, c.err))
			} else if c.content != nil {
				if _, err := file.Write(c.content); err != nil {
					return err
				}
			}
			r.count.add(outcome)
			return write(c.row, w)
		})
	})
}

func (r *filterRun[R]) writeCopies(s streams) error {
	copier, err := crawl.NewCopier(r.Write)
	if err != nil {
		return usageError{fmt.Errorf("--write %s: %w", r.Write, err)}
	}
	if err := r.input.reserveOutput(s, "--write", r.Write, r.input.Model); err != nil {
		return err
	}
	r.input.copier = &copier
	// Dying of a closed pipe would leave the temporary file behind.
	signal.Ignore(syscall.SIGPIPE)
	err = atomicfile.Fill(r.Write, func(file io.Writer) error {
		err := r.writeRows(s, file)
		return cmp.Or(s.refusal.err(), err)
	})
	if errors.Is(err, syscall.EPIPE) {
		return fmt.Errorf("%s is not written, since standard output was closed", r.Write)
	}
	return err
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
