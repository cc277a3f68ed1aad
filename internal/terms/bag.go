package terms

import (
	"math"
	"slices"
)

// Zone is the part of a document that a term was found in. Each kind of document names its own.
type Zone uint8

// MaxZones is how many zones a kind of document may have.
const MaxZones = 1 << zoneBits

const zoneBits = 4

// ZoneSet is a set of zones, with bit 1<<z for each.
type ZoneSet uint16

// AllZones is the set of them all.
const AllZones ZoneSet = 1<<MaxZones - 1

// Has reports whether z is in the set.
func (s ZoneSet) Has(z Zone) bool { return s&(1<<z) != 0 }

// Key is a term in a zone: one feature.
type Key uint32

// KeyOf returns the key of a term in a zone.
func KeyOf(zone Zone, id ID) Key { return Key(id)<<zoneBits | Key(zone) }

// Zone returns the key's zone.
func (k Key) Zone() Zone { return Zone(k % MaxZones) }

// ID returns the key's term.
func (k Key) ID() ID { return ID(k >> zoneBits) }

// Count is how often a feature occurs in a document, up to 255.
type Count struct {
	Key Key
	N   uint8
}

// Bag counts the features of one document at a time. The zero value is ready to use.
type Bag struct {
	n      []uint8 // by key
	seen   []Key   // in order of first occurrence
	counts []Count
}

// Add counts one occurrence of a term.
func (b *Bag) Add(zone Zone, id ID) { b.AddAll(zone, []Token{{ID: id}}) }

// AddAll counts each token.
func (b *Bag) AddAll(zone Zone, tokens []Token) {
	seen, size := b.room(len(tokens))
	for _, token := range tokens {
		size = b.count(KeyOf(zone, token.ID), seen, size)
	}
	b.seen = seen[:size]
}

// AddAllTwice counts each token in two zones, in one pass.
func (b *Bag) AddAllTwice(first, second Zone, tokens []Token) {
	seen, size := b.room(2 * len(tokens))
	for _, token := range tokens {
		size = b.count(KeyOf(first, token.ID), seen, size)
		size = b.count(KeyOf(second, token.ID), seen, size)
	}
	b.seen = seen[:size]
}

// room returns the features seen, with room for n more, and how many they are.
func (b *Bag) room(n int) (seen []Key, size int) {
	if len(b.seen)+n > cap(b.seen) {
		b.seen = slices.Grow(b.seen, n)
	}
	return b.seen[:len(b.seen)+n], len(b.seen)
}

// count has no branch on whether a feature is new, which no processor can predict.
func (b *Bag) count(key Key, seen []Key, size int) int {
	if int(key) >= len(b.n) {
		b.grow(key)
	}
	n := int(b.n[key])
	b.n[key] = uint8(n + 1 - (n+1)>>8)
	seen[size] = key
	return size - (n-1)>>8
}

func (b *Bag) grow(key Key) {
	b.n = append(b.n, make([]uint8, int(key)+MaxZones)...)
	for zone := range MaxZones { // ID 0 is full from the start, and so never seen
		b.n[zone] = math.MaxUint8
	}
}

// AddOnce counts a term unless it has been counted.
func (b *Bag) AddOnce(zone Zone, id ID) {
	if b.N(KeyOf(zone, id)) == 0 {
		b.Add(zone, id)
	}
}

// AddAllOnce is AddOnce for each token.
func (b *Bag) AddAllOnce(zone Zone, tokens []Token) {
	b.AddAll(zone, tokens)
	for _, token := range tokens {
		if token.ID != 0 {
			b.n[KeyOf(zone, token.ID)] = 1
		}
	}
}

// AddGrams counts each run of two to n tokens.
func (b *Bag) AddGrams(d *Dictionary, zone Zone, tokens []Token, n int) {
	for i, first := range tokens {
		id := first.ID
		for _, next := range tokens[i+1 : min(i+n, len(tokens))] {
			if id = d.Pair(id, next.ID); id == 0 {
				break
			}
			b.Add(zone, id)
		}
	}
}

// Seen returns the features counted so far.
func (b *Bag) Seen() []Key { return b.seen }

// N returns how often a feature has been counted.
func (b *Bag) N(key Key) int {
	if int(key) >= len(b.n) {
		return 0
	}
	return int(b.n[key])
}

// Drain empties the bag and returns what it held, valid until the next Drain.
func (b *Bag) Drain() []Count {
	b.counts = b.counts[:0]
	for _, key := range b.seen {
		b.counts = append(b.counts, Count{key, b.n[key]})
		b.n[key] = 0
	}
	b.seen = b.seen[:0]
	return b.counts
}
