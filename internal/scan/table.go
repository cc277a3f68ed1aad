package scan

// Table is a perfect hash from 64-bit hashes to small numbers, as in PTHash (Pibiri and Trani, 2021): the keys
// of each bucket share a pilot that sends them all to free slots. A look-up reads two places. Neither part is empty.
type Table struct {
	Pilots []uint16
	Slots  []uint64 // the low bits of a hash above its value
}

// ValueBits is the size of a table's values.
const ValueBits = 31

func scale(hash uint64, size int) uint64 { return hash >> 32 * uint64(uint32(size)) >> 32 }

// Bucket returns the index of a hash's pilot.
func (t *Table) Bucket(hash uint64) uint64 { return scale(hash, len(t.Pilots)) }

// Slot returns where a pilot sends a hash.
func (t *Table) Slot(hash uint64, pilot uint16) *uint64 {
	return &t.Slots[scale((hash^uint64(pilot))*hashMixer, len(t.Slots))]
}

// Get returns the value of a hash, or zero.
func (t *Table) Get(hash uint64) uint32 {
	// By a mask: the compiler makes a branch of any choice that a load depends on.
	value := *t.Slot(hash, t.Pilots[t.Bucket(hash)]) ^ hash<<ValueBits
	return uint32(value) & uint32((int64(value>>ValueBits)-1)>>63)
}

// GetAll sets each of values to that of a hash. It has no branch on what it finds, so many cache misses overlap.
func (t *Table) GetAll(values []uint32, hashes []uint64) {
	if _, _, hashes = t.Pilots[0], t.Slots[0], hashes[:len(values)]; hasAVX2 {
		getAllAVX2(values, hashes, t.Pilots, t.Slots)
	} else {
		t.getAllGo(values, hashes)
	}
}

func (t *Table) getAllGo(values []uint32, hashes []uint64) {
	for i, hash := range hashes {
		values[i] = t.Get(hash)
	}
}
