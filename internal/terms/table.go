package terms

import (
	"cmp"
	"math"
	"slices"
)

// Table is a perfect hash from 64-bit hashes to small numbers, made as in PTHash (Pibiri and Trani, 2021):
// the keys of each bucket share a pilot that sends them all to free slots. A look-up reads two places.
type Table struct {
	Pilots []uint16
	Slots  []uint64 // the low bits of a hash above its value
}

const (
	valueBits = 31
	maxValue  = 1<<valueBits - 1
)

type entry struct {
	hash  uint64
	value uint32
}

func scale(hash uint64, size int) uint64 { return hash >> 32 * uint64(size) >> 32 }

func place(hash uint64, pilot uint16, size int) uint64 {
	return scale((hash^uint64(pilot))*0x9E3779B97F4A7C15, size)
}

// valueIn returns the value in a slot if that is the hash's, and otherwise zero.
func valueIn(slot, hash uint64) uint32 {
	// By a mask: the compiler makes a branch of any choice that a load depends on.
	value := slot ^ hash<<valueBits
	return uint32(value) & uint32((int64(value>>valueBits)-1)>>63)
}

func (t *Table) get(hash uint64) uint32 {
	return valueIn(t.Slots[place(hash, t.Pilots[scale(hash, len(t.Pilots))], len(t.Slots))], hash)
}

// fetch sets each of slots to the one in which a hash's value is, if anywhere.
func (t *Table) fetch(slots []Token, hashes []uint64) {
	pilots, all := t.Pilots, t.Slots
	for i, hash := range hashes[:len(slots)] {
		slots[i] = Token(all[place(hash, pilots[scale(hash, len(pilots))], len(all))])
	}
}

// newTable keeps the lowest value of entries with the same hash. No value may be zero.
func newTable(entries []entry) Table {
	slices.SortFunc(entries, func(a, b entry) int {
		if a.hash != b.hash {
			return cmp.Compare(a.hash, b.hash)
		}
		return cmp.Compare(a.value, b.value)
	})
	entries = slices.CompactFunc(entries, func(a, b entry) bool { return a.hash == b.hash })
	const keysPerBucket = 5
	t := Table{Pilots: make([]uint16, 1+len(entries)/keysPerBucket)}
	var buckets [][]entry
	for rest := entries; len(rest) > 0; {
		n := 1
		for n < len(rest) && scale(rest[n].hash, len(t.Pilots)) == scale(rest[0].hash, len(t.Pilots)) {
			n++
		}
		buckets, rest = append(buckets, rest[:n]), rest[n:]
	}
	// The large buckets go first, while most slots are free.
	slices.SortFunc(buckets, func(a, b []entry) int { return cmp.Or(len(b)-len(a), cmp.Compare(a[0].hash, b[0].hash)) })
	for size := 1 + len(entries)*11/10; ; size += 1 + size/8 {
		t.Slots = make([]uint64, size)
		if !slices.ContainsFunc(buckets, func(bucket []entry) bool { return !t.fit(bucket) }) {
			return t
		}
	}
}

func (t *Table) fit(bucket []entry) bool {
	for pilot := range uint16(math.MaxUint16) {
		placed := 0
		for ; placed < len(bucket) && t.Slots[place(bucket[placed].hash, pilot, len(t.Slots))] == 0; placed++ {
			e := bucket[placed]
			t.Slots[place(e.hash, pilot, len(t.Slots))] = e.hash<<valueBits | uint64(e.value)
		}
		if placed == len(bucket) {
			t.Pilots[scale(bucket[0].hash, len(t.Pilots))] = pilot
			return true
		}
		for _, e := range bucket[:placed] {
			t.Slots[place(e.hash, pilot, len(t.Slots))] = 0
		}
	}
	return false
}
