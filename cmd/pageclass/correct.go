package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/train"
)

// modelFile returns the file that --from or --against names. It is empty for the embedded model, as --model is.
func modelFile(flag string) string {
	if flag == "builtin" {
		return ""
	}
	return flag
}

// correct is train with --from.
func (c *trainCommand) correct(s streams) error {
	parentFile := modelFile(c.From)
	if err := c.reserveOutput(s, "--output", c.Output, parentFile); err != nil {
		return err
	}
	var parent *model.Model
	if parentFile != "" {
		var err error
		if parent, err = model.Load(parentFile); err != nil {
			return err
		}
	}
	done, err := train.Correct(c.pages(s, nil), train.CorrectOptions{From: parent, MaxPageSize: int64(c.MaxPageSize)})
	if err := cmp.Or(s.refusal.err(), err); err != nil {
		return err
	}
	inputErr := s.warnAll(done.Failures)
	printNotes(s, done.Notes)
	if err := done.Model.Save(c.Output); err != nil {
		return err
	}
	tally := map[train.Outcome]int{}
	for _, fix := range done.Fixes {
		tally[fix.Outcome]++
		fmt.Fprintln(s.err, text.Printable(describeFix(fix)))
	}
	fmt.Fprintf(s.err, "wrote model %s to %s, from %s: %d mended, %d right already, %d still wrong\n",
		done.Model.ID(), c.Output, done.Model.Spec().Parent, tally[train.Mended], tally[train.RightAlready], tally[train.StillWrong])
	return inputErr
}

func describeFix(fix train.Fix) string {
	name := func(label pageclass.Label, kind pageclass.Kind) string {
		return strings.TrimSuffix(label.String()+"/"+string(kind), "/")
	}
	line := fmt.Sprintf("%s: %s: %s", fix.Outcome, fix.ID, name(fix.After.Label, fix.After.Kind))
	switch fix.Outcome {
	case train.Mended:
		return line + ", was " + name(fix.Before.Label, fix.Before.Kind)
	case train.StillWrong:
		return strings.TrimSuffix(line+", not "+name(fix.Label, fix.Kind)+": "+fix.After.Reason, ": ")
	default:
		return line
	}
}
