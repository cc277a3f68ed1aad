package terms

import "slices"

// Count is how often a term occurs in a zone of a document.
type Count struct {
	ID ID
	N  uint32
}

// Tally counts the terms in one zone of one document at a time.
type Tally struct {
	index *Index
	n     []uint8 // by ID; it stops at the highest value
	seen  []ID    // in order of first occurrence
}

// NewTally returns a Tally of the terms of v.
func NewTally(v Vocabulary) Tally { return Tally{index: v.Index()} }

// makeRoom returns the IDs seen, with room for more.
func (t *Tally) makeRoom(more int) []ID {
	if len(t.n) < t.index.Terms || len(t.seen)+more > cap(t.seen) {
		t.grow(more)
	}
	return t.seen[:cap(t.seen)]
}

func (t *Tally) grow(more int) {
	t.seen = slices.Grow(t.seen, max(more, len(t.seen), 256))
	if len(t.n) == 0 {
		t.n = make([]uint8, t.index.Terms) // which touches none of it
	}
	t.n = append(t.n, make([]uint8, t.index.Terms-len(t.n))...)
}

// Add counts each token.
func (t *Tally) Add(tokens ...Token) {
	seen := t.makeRoom(len(tokens))
	t.seen = t.seen[:add(t.n, seen, len(t.seen), tokens)]
}

// add has no branch on whether a term is new, which no processor can predict. On its own it keeps all in registers.
//
//go:noinline
func add(n []uint8, seen []ID, size int, tokens []Token) int {
	for _, token := range tokens {
		id := token.ID()
		old := int(n[id])
		n[id], seen[size] = uint8(old+1-(old+1)>>8), id
		size -= (old - 1) >> 8
	}
	return size
}

// Has reports whether a term has been counted.
func (t *Tally) Has(id ID) bool { return int(id) < len(t.n) && t.n[id] != 0 }

// Include adds counts.
func (t *Tally) Include(counts []Count) {
	seen := t.makeRoom(len(counts))
	n, size := t.n, len(t.seen)
	for _, c := range counts {
		old := int(n[c.ID])
		n[c.ID], seen[size] = uint8(min(old+int(c.N), 1<<8-1)), c.ID
		size -= (old - 1) >> 8
	}
	t.seen = t.seen[:size]
}

// Take appends the counts of the known terms to dst, and forgets all.
func (t *Tally) Take(dst []Count) []Count {
	size, n := len(dst), t.n
	dst = slices.Grow(dst, len(t.seen))[:size+len(t.seen)]
	for _, id := range t.seen {
		if id != 0 {
			dst[size] = Count{id, uint32(n[id])}
			size++
		}
		n[id] = 0
	}
	t.seen = t.seen[:0]
	return dst[:size]
}

// Reset forgets all counts.
func (t *Tally) Reset() {
	for _, id := range t.seen {
		t.n[id] = 0
	}
	t.seen = t.seen[:0]
}
