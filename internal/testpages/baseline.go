package testpages

import (
	"runtime"
	"testing"
	"time"
)

// TimeAgainstBaseline times passes over n inputs beside passes of a baseline, in turn, so that both
// meet the same noise. prepare runs off the clock and returns the pass. It reports inputs a second,
// allocations an input, and how many times faster than the baseline the passes are.
func TimeAgainstBaseline(b *testing.B, n int, input, baselineName string, baseline func(), prepare func() (pass func())) {
	b.Helper()
	var baselineTime time.Duration
	var allocations uint64
	var before, after runtime.MemStats
	for b.Loop() {
		b.StopTimer()
		start := time.Now()
		baseline()
		baselineTime += time.Since(start)
		pass := prepare()
		runtime.GC()
		runtime.ReadMemStats(&before)
		b.StartTimer()

		pass()

		b.StopTimer()
		runtime.ReadMemStats(&after)
		allocations += after.Mallocs - before.Mallocs
		b.StartTimer()
	}
	inputs := float64(b.N * n)
	b.ReportMetric(inputs/b.Elapsed().Seconds(), input+"s/s")
	b.ReportMetric(float64(allocations)/inputs, "allocs/"+input)
	b.ReportMetric(baselineTime.Seconds()/b.Elapsed().Seconds(), "x-"+baselineName)
}
