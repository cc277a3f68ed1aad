// Package parallel spreads a stream of work over all cores and keeps its order.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"
)

// lead is how many inputs each worker may be ahead of the consumer. It bounds memory.
const lead = 8

// Map is [MapContext] with no way to cancel it.
func Map[In, Out any](inputs iter.Seq[In], f func(In) Out) iter.Seq[Out] {
	return MapContext(context.Background(), inputs, f)
}

// MapAtMost is [Map] with no more than limit calls of f at once, for work that takes much memory. One always runs.
func MapAtMost[In, Out any](limit int, inputs iter.Seq[In], f func(In) Out) iter.Seq[Out] {
	return mapOn(context.Background(), max(1, min(limit, runtime.GOMAXPROCS(0))), inputs, f)
}

// MapContext yields f of each input, in order, each as soon as it and those before it are done,
// until ctx is cancelled. Every call of f has returned by the time the loop over the results ends.
// The loop does not wait for the goroutine that pulls the inputs, which ends at its next input.
func MapContext[In, Out any](ctx context.Context, inputs iter.Seq[In], f func(In) Out) iter.Seq[Out] {
	return mapOn(ctx, runtime.GOMAXPROCS(0), inputs, f)
}

func mapOn[In, Out any](ctx context.Context, workers int, inputs iter.Seq[In], f func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		ctx, stop := context.WithCancel(ctx)
		defer stop()

		jobs, results := make(chan func(), lead*workers), make(chan chan Out, lead*workers)
		go func() {
			defer close(jobs)
			defer close(results)
			for input := range inputs {
				result := make(chan Out, 1)
				if !send(ctx, results, result) || !send(ctx, jobs, func() { result <- f(input) }) {
					return
				}
			}
		}()
		for range workers {
			running.Go(func() {
				for job := range received(ctx, jobs) {
					job()
				}
			})
		}
		for result := range received(ctx, results) {
			if out, ok := receive(ctx, result); !ok || !yield(out) {
				return
			}
		}
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) (ok bool) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-ctx.Done():
	}
	return value, ok && ctx.Err() == nil
}

func received[T any](ctx context.Context, from <-chan T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for {
			if value, ok := receive(ctx, from); !ok || !yield(value) {
				return
			}
		}
	}
}

// Collect returns f of each input, in order, or the first error.
func Collect[In, Out any](inputs []In, f func(In) (Out, error)) ([]Out, error) {
	type outcome struct {
		out Out
		err error
	}
	outs := make([]Out, 0, len(inputs))
	for o := range Map(slices.Values(inputs), func(in In) (o outcome) {
		o.out, o.err = f(in)
		return o
	}) {
		if o.err != nil {
			return nil, o.err
		}
		outs = append(outs, o.out)
	}
	return outs, nil
}
