package terms

import "slices"

// Queue looks up many pairs and names at once, so that in a [Lexicon] their cache misses overlap.
type Queue struct {
	vocabulary Vocabulary
	lexicon    *Lexicon // nil for any other vocabulary, which is asked at once

	hashes []uint64
	values []uint32
	found  []Token
}

// NewQueue returns an empty Queue.
func NewQueue(v Vocabulary) Queue {
	lexicon, _ := v.(*Lexicon)
	return Queue{vocabulary: v, lexicon: lexicon}
}

// Pair asks for the term of two that are not zero.
func (q *Queue) Pair(head, last ID) {
	if q.lexicon != nil {
		q.hashes = append(q.hashes, hashPair(head, last))
	} else {
		q.found = append(q.found, q.vocabulary.Pair(head, last))
	}
}

// Name asks for a term by its name.
func (q *Queue) Name(name []byte) {
	if q.lexicon != nil {
		q.hashes = append(q.hashes, hashName(name))
	} else {
		q.found = append(q.found, TokenOf(q.vocabulary.Find(name)))
	}
}

// Count adds to a tally the terms that were asked for, and empties the queue.
func (q *Queue) Count(t *Tally) {
	if q.lexicon != nil {
		q.values = slices.Grow(q.values[:0], len(q.hashes))[:len(q.hashes)]
		q.lexicon.Phrases.GetAll(q.values, q.hashes)
		for _, value := range q.values {
			q.found = append(q.found, TokenOf(ID(value>>q.lexicon.classBits())))
		}
	}
	t.Add(q.found...)
	q.hashes, q.found = q.hashes[:0], q.found[:0]
}
