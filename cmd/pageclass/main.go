// Command pageclass says whether web pages are shops, product reviews or
// something else, and trains and measures the models that do so.
//
// Run "pageclass --help" for the commands.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/pageclass/pageclass/internal/scan"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/pageclass"
)

type commandLine struct {
	Classify classifyCommand `cmd:"" help:"Label pages as shop, review or other."`
	Extract  extractCommand  `cmd:"" help:"Label pages, and give the name, price and other facts of the product that each sells or reviews."`
	Snippet  snippetCommand  `cmd:"" help:"Label search snippets as review or other: JSON Lines of id, title, url and summary."`
	Train    trainCommand    `cmd:"" help:"Correct a model with a few labelled rows, or make one from many."`
	Eval     evalCommand     `cmd:"" help:"Measure a model, or a way of training one, on labelled rows."`

	Explain  explainCommand  `cmd:"" group:"More" help:"Show the features that pushed each input toward its label, and that chose its facts."`
	Features featuresCommand `cmd:"" group:"More" help:"Print the named features of pages, for a ranker or classifier of your own."`
	Bench    benchCommand    `cmd:"" group:"More" help:"Time the classifier on your own pages."`
	Lists    listsCommand    `cmd:"" group:"More" help:"Print a model's word lists, to edit and pass to train --lists."`
	Export   exportCommand   `cmd:"" group:"More" help:"Write a built-in model to a file."`

	Version versionFlag `help:"Print the version, the embedded model's id and the engine in use."`
}

// streams are the standard streams, which tests replace, and what reading the input says of the flags.
type streams struct {
	in       io.Reader
	out, err io.Writer
	refusal  *refusal
}

// The exit statuses.
const (
	exitOK          = 0
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

var (
	// errInputFailed ends a run whose failures have each been reported already.
	errInputFailed = errors.New("some input failed")
	errInterrupted = errors.New("interrupted")
)

func main() {
	if os.Getenv("GOGC") == "" {
		// By default the collector would run in the middle of start-up, and then every few pages.
		debug.SetGCPercent(500)
		time.AfterFunc(50*time.Millisecond, func() { debug.SetGCPercent(150) })
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := streams{stdin, stdout, stderr, new(refusal)}
	answered := false // by --help or --version
	parser := kong.Must(&commandLine{},
		kong.Name("pageclass"),
		kong.Description("Tell shops and product reviews from other web pages, in 13 languages."),
		kong.Writers(s.out, s.err),
		kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Groups{"More": "More commands:", papersGroup: "The papers' presets and knobs"},
		limitDefaults,
	)
	command, err := parser.Parse(args)
	if answered {
		return exitOK
	}
	if err == nil {
		err = checkUsage(command)
	}
	if err != nil {
		err = usageError{err}
	} else {
		err = command.Run(s)
		err = cmp.Or(s.refusal.err(), err)
	}

	switch _, isUsage := errors.AsType[usageError](err); {
	case err == nil || errors.Is(err, syscall.EPIPE): // the reader has all that it wants
		return exitOK
	case errors.Is(err, errInputFailed):
		return exitFailure
	case errors.Is(err, errInterrupted):
		return exitInterrupted
	case isUsage:
		s.warn(fmt.Errorf("%w (see pageclass --help)", err))
		return exitUsage
	default:
		s.warn(err)
		return exitFailure
	}
}

func (s streams) warn(err error) { fmt.Fprintln(s.err, "pageclass:", text.Printable(err.Error())) }

// warnAll reports inputs that failed while the rest went on.
func (s streams) warnAll(failures []error) error {
	for _, err := range failures {
		s.warn(err)
	}
	if len(failures) > 0 {
		return errInputFailed
	}
	return nil
}

type versionFlag bool

// BeforeReset is kong's hook for flags that answer at once.
func (versionFlag) BeforeReset(app *kong.Kong) error {
	// A result names its model, while asking for the model would parse all its text.
	result, err := pageclass.Classify(strings.NewReader("<p>Enough text for a page to be judged."), pageclass.Page{})
	if err != nil {
		return err
	}
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	fmt.Fprintf(app.Stdout, "pageclass %s, model %s, engine %s\n", version, result.Model, scan.Engine())
	app.Exit(exitOK)
	return nil
}
