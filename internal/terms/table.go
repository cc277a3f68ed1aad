package terms

import (
	"cmp"
	"math"
	"slices"

	"github.com/pageclass/pageclass/internal/scan"
)

const maxValue = 1<<scan.ValueBits - 1

type entry struct {
	hash  uint64
	value uint32
}

// newTable keeps the lowest value of entries with the same hash. No value may be zero.
func newTable(entries []entry) scan.Table {
	slices.SortFunc(entries, func(a, b entry) int {
		if a.hash != b.hash {
			return cmp.Compare(a.hash, b.hash)
		}
		return cmp.Compare(a.value, b.value)
	})
	entries = slices.CompactFunc(entries, func(a, b entry) bool { return a.hash == b.hash })
	const keysPerBucket = 5
	t := scan.Table{Pilots: make([]uint16, 1+len(entries)/keysPerBucket)}
	var buckets [][]entry
	for rest := entries; len(rest) > 0; {
		n := 1
		for n < len(rest) && t.Bucket(rest[n].hash) == t.Bucket(rest[0].hash) {
			n++
		}
		buckets, rest = append(buckets, rest[:n]), rest[n:]
	}
	// The large buckets go first, while most slots are free.
	slices.SortFunc(buckets, func(a, b []entry) int { return cmp.Or(len(b)-len(a), cmp.Compare(a[0].hash, b[0].hash)) })
	for size := 1 + len(entries)*11/10; ; size += 1 + size/8 {
		t.Slots = make([]uint64, size)
		if !slices.ContainsFunc(buckets, func(bucket []entry) bool { return !fit(&t, bucket) }) {
			return t
		}
	}
}

func fit(t *scan.Table, bucket []entry) bool {
	for pilot := range uint16(math.MaxUint16) {
		placed := 0
		for ; placed < len(bucket) && *t.Slot(bucket[placed].hash, pilot) == 0; placed++ {
			e := bucket[placed]
			*t.Slot(e.hash, pilot) = e.hash<<scan.ValueBits | uint64(e.value)
		}
		if placed == len(bucket) {
			t.Pilots[t.Bucket(bucket[0].hash)] = pilot
			return true
		}
		for _, e := range bucket[:placed] {
			*t.Slot(e.hash, pilot) = 0
		}
	}
	return false
}
