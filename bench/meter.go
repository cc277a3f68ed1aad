package main

import (
	"runtime"
	"syscall"
	"time"
)

// meter adds up what the whole process spends during pieces of work.
type meter struct {
	CPU         time.Duration
	Allocations uint64
}

func (m *meter) charge(work func()) {
	allocations := allocationsSoFar() // outside the clock, since it stops the world
	start := cpuSoFar()
	work()
	m.CPU += cpuSoFar() - start
	m.Allocations += allocationsSoFar() - allocations
}

func cpuSoFar() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func allocationsSoFar() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}
