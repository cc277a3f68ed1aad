package main

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/alecthomas/kong"
)

// usageError is a mistake in the flags.
type usageError struct{ error }

// refusal holds a mistake in the flags that only the input shows, and so is found by the goroutine that reads it.
type refusal struct{ found atomic.Pointer[usageError] }

func (r *refusal) set(err error) { r.found.Store(&usageError{err}) }

func (r *refusal) err() error {
	if found := r.found.Load(); found != nil {
		return *found
	}
	return nil
}

// givenFlags are those on the command line, in order. A flag that is set to its default is among them.
type givenFlags []*kong.Flag

// checkUsage refuses the flags that would not do what they say.
func checkUsage(command *kong.Context) error {
	var given givenFlags
	for _, step := range command.Path {
		switch flag := step.Flag; {
		case flag == nil:
		case given.has(flag.Name) && !flag.IsCumulative():
			return fmt.Errorf("--%s is given twice", flag.Name)
		case flag.Target.String() == "" || flag.IsSlice() && flag.Target.Len() == 0:
			return fmt.Errorf("--%s is empty", flag.Name)
		default:
			given = append(given, flag)
		}
	}
	name := command.Selected().Name
	return cmp.Or(given.checkEffects(name), given.checkEvaluation(name))
}

func (g givenFlags) checkEffects(command string) error {
	snippets := command == "snippet" || g.isOn("snippets")
	trains := command == "train" || g.has("folds") || g.isOn("paper-tables")
	format := g.text("format")
	return cmp.Or(
		g.refuseIf(snippets, "on snippets", "Input", "max-page-size", "max-url-size", "shop-share", "shop-threshold", "mode"),
		g.refuseIf(!snippets, "on pages", "max-snippet-size"),
		g.refuseIf(!g.has("model") && !g.has("against"), "without --model", "max-model-size"),
		g.refuseIf(format == "html" || format == "warc", "with --format "+format, "root", "max-line-size"),
		g.refuseIf(g.has("from"), "with --from, which corrects models of pages", "snippets"),
		g.refuseIf(g.has("from"), "with --from", "facts", trainingGroup, papersGroup),
		g.refuseIf(trains, "on training", "model", "Decision", "max-url-size", "max-snippet-size"),
	)
}

func (g givenFlags) checkEvaluation(command string) error {
	return cmp.Or(
		g.refuseIf(command == "eval" && !g.has("folds"), "without --folds", trainingGroup, papersGroup),
		g.refuseIf(g.isOn("paper-tables"), "with --paper-tables", "folds", "mistakes", "html", "max-page-size"),
	)
}

// refuseIf fails if the condition holds and a flag with one of the names, or in a group with one of them, is given.
func (g givenFlags) refuseIf(condition bool, when string, names ...string) error {
	for _, flag := range g {
		if condition && (slices.Contains(names, flag.Name) || flag.Group != nil && slices.Contains(names, flag.Group.Key)) {
			return fmt.Errorf("--%s has no effect %s", flag.Name, when)
		}
	}
	return nil
}

func (g givenFlags) has(name string) bool { return g.text(name) != "" }

func (g givenFlags) isOn(name string) bool { return g.text(name) == "true" }

// text returns the value of a flag, or nothing if it is not given.
func (g givenFlags) text(name string) string {
	for _, flag := range g {
		if flag.Name == name {
			return fmt.Sprint(flag.Target)
		}
	}
	return ""
}
