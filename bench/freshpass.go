package main

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/pprof"
	"time"
)

// freshPassMode is the mode in which this command runs itself, to make one pass and end.
const freshPassMode = "fresh-pass"

// passOrder is what a fresh process is to do. It carries the pages, which spares each process their gunzip.
type passOrder struct {
	Entrance entrance
	Pages    []page
	Profile  string // the file for a CPU profile, if any
}

// passCost is what a pass took.
type passCost struct {
	Ours, Tokenizer meter
	New             time.Duration // the part of ours that made the classifier
}

func requestFreshPass(program string, order passOrder) (cost passCost, err error) {
	var request bytes.Buffer
	if err := gob.NewEncoder(&request).Encode(order); err != nil {
		return cost, err
	}
	process := exec.Command(program, freshPassMode)
	process.Env, process.Stdin, process.Stderr = append(os.Environ(), "GOMAXPROCS=1"), &request, os.Stderr
	answer, err := process.Output()
	if err != nil {
		return cost, err
	}
	err = gob.NewDecoder(bytes.NewReader(answer)).Decode(&cost)
	return cost, err
}

func serveFreshPass(request io.Reader, answer io.Writer) error {
	var order passOrder
	if err := gob.NewDecoder(request).Decode(&order); err != nil {
		return err
	}
	work := order.Entrance.prepare(order.Pages)
	// The tokenizer reads copies, so that neither side brings a page into the cache for the other.
	copies := make([][]byte, len(order.Pages))
	for i, p := range order.Pages {
		copies[i] = bytes.Clone(p.HTML)
	}
	evictCaches()
	runtime.GC() // neither side pays for the garbage of loading

	if order.Profile != "" {
		profile, err := os.Create(order.Profile)
		if err != nil {
			return err
		}
		defer profile.Close()
		if err := pprof.StartCPUProfile(profile); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	cost, err := timePass(work, copies)
	return cmp.Or(err, gob.NewEncoder(answer).Encode(cost))
}

// evictCaches writes more memory than a CPU caches, so that a small set starts as cold as a large one.
func evictCaches() {
	const size, cacheLine = 128 << 20, 64
	filler := make([]byte, size)
	for i := 0; i < size; i += cacheLine {
		filler[i] = 1
	}
	runtime.KeepAlive(filler)
}

// pagesPerTurn makes a turn short enough that both sides meet the same noise, and long enough
// that reading the clock and refilling the caches count for little.
const pagesPerTurn = 32

// timePass has the engine and the bare tokenizer take turns through the pages.
func timePass(work workload, pages [][]byte) (cost passCost, err error) {
	cost.Ours.charge(func() { err = work.start() })
	cost.New = cost.Ours.CPU
	for first := 0; first < len(pages) && err == nil; first += pagesPerTurn {
		end := min(first+pagesPerTurn, len(pages))
		cost.Ours.charge(func() {
			for i := first; i < end && err == nil; i++ {
				err = work.judge(i)
			}
		})
		cost.Tokenizer.charge(func() {
			for _, content := range pages[first:end] {
				tokenize(content)
			}
		})
	}
	return cost, err
}
