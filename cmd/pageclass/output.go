package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"os/signal"
	"syscall"
	"text/tabwriter"

	"golang.org/x/term"

	"github.com/pageclass/pageclass/internal/report"
	"github.com/pageclass/pageclass/internal/text"
)

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// writeEach writes whole lines for each item. It flushes whenever no further item is
// ready, so that a filter answers at once while a fast run makes few system calls.
func writeEach[T any](out io.Writer, items iter.Seq[T], write func(T, io.Writer) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends even a write that is stuck

	ready := make(chan T, 64)
	go func() { // not waited for: it may be blocked on standard input
		defer close(ready)
		for item := range items {
			select {
			case ready <- item:
			case <-ctx.Done():
				return
			}
		}
	}()

	w := bufio.NewWriterSize(out, 64<<10)
	for more := true; more && ctx.Err() == nil; {
		if len(ready) == 0 {
			if err := w.Flush(); err != nil {
				return err
			}
		}
		var item T
		select {
		case item, more = <-ready:
			if !more {
				break
			}
			if err := write(item, w); err != nil {
				return err
			}
		case <-ctx.Done():
		}
	}
	if err := w.Flush(); err != nil || ctx.Err() == nil {
		return err
	}
	return errInterrupted
}

func printTables(out io.Writer, tables ...report.Table) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, table := range tables {
		fmt.Fprintf(w, "%s\n\n", text.Printable(table.Title))
		for _, row := range table.Rows {
			for _, cell := range row[:len(row)-1] {
				fmt.Fprint(w, text.Printable(cell), "\t")
			}
			fmt.Fprintln(w, text.Printable(row[len(row)-1]))
		}
		fmt.Fprintln(w)
	}
	return w.Flush()
}
