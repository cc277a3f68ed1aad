// Package parallel spreads a stream of work over all cores and keeps its order.
package parallel

import (
	"iter"
	"runtime"
	"slices"
	"sync"
)

// lead is how many inputs each worker may be ahead of the consumer. It bounds memory.
const lead = 8

// Map yields f of each input, in order, each as soon as it and those before it are done.
// The inputs are pulled on another goroutine, which has ended by the time the loop over the results has.
func Map[In, Out any](inputs iter.Seq[In], f func(In) Out) iter.Seq[Out] {
	type job struct {
		input  In
		result chan Out
	}
	return func(yield func(Out) bool) {
		workers := runtime.GOMAXPROCS(0)
		jobs, results := make(chan job, lead*workers), make(chan chan Out, lead*workers)
		stop := make(chan struct{})
		var running sync.WaitGroup
		defer running.Wait()
		defer close(stop)

		running.Go(func() {
			defer close(jobs)
			defer close(results)
			for input := range inputs {
				result := make(chan Out, 1)
				select {
				case results <- result:
					jobs <- job{input, result}
				case <-stop:
					return
				}
			}
		})
		for range workers {
			running.Go(func() {
				for j := range jobs {
					j.result <- f(j.input)
				}
			})
		}
		for result := range results {
			if !yield(<-result) {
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
