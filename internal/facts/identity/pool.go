package identity

import (
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/rank"
)

const (
	maxCandidates = 40
	maxValue      = 300 // bytes
)

// candidate is a value, with the evidence from all the places where it stands.
type candidate struct {
	value    string // as it was first written
	key      string // the same for all ways to write it
	evidence []string
	sources  int
}

// note records a feature once, however often it holds.
func (c *candidate) note(feature string, holds bool) {
	if holds && !slices.Contains(c.evidence, feature) {
		c.evidence = append(c.evidence, feature)
	}
}

// pool gathers the candidates for a field.
type pool struct {
	candidates []candidate
	// rejected takes the notes on values that are not kept, so that callers need not check.
	rejected candidate
}

func (p *pool) reset() { p.candidates = p.candidates[:0] }

// add records that a source gives a value. The result is valid until the next add.
func (p *pool) add(value, source string) *candidate {
	c := p.candidateFor(value)
	if !slices.Contains(c.evidence, source) {
		c.evidence = append(c.evidence, source)
		c.sources++
	}
	return c
}

func (p *pool) candidateFor(value string) *candidate {
	if value == "" || len(value) > maxValue || isListed(value, blankWord) {
		return &p.rejected
	}
	key := phrase.Bare(value)
	if i := slices.IndexFunc(p.candidates, func(c candidate) bool { return c.key == key }); i >= 0 {
		return &p.candidates[i]
	}
	n := len(p.candidates)
	if key == "" || n == maxCandidates {
		return &p.rejected
	}
	p.candidates = slices.Grow(p.candidates, 1)[:n+1]
	c := &p.candidates[n]
	*c = candidate{value: value, key: key, evidence: c.evidence[:0]}
	return c
}

// hasBetter reports whether a candidate that more sources give than c has a key that matches.
func (p *pool) hasBetter(c *candidate, matches func(key string) bool) bool {
	return slices.ContainsFunc(p.candidates, func(other candidate) bool { return other.sources > c.sources && matches(other.key) })
}

// list adds the candidates to l, with their evidence and the features that describe then sets.
func (p *pool) list(l *rank.List, describe func(c *candidate)) {
	for i := range p.candidates {
		c := &p.candidates[i]
		l.Add(c.value)
		for _, feature := range c.evidence {
			l.Set(feature, 1)
		}
		l.If("sources-agree", c.sources > 1)
		describe(c)
	}
}

// trimMarks takes off the punctuation that parts a value from its label or its neighbours.
func trimMarks(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return strings.ContainsRune(" :：#№.,;|/\\-–—>›»<‹«＞→·•", r) })
}

func wordCount(text string) int { return strings.Count(text, " ") + 1 }

func digitCount(text string) (n int) {
	for i := range len(text) {
		if isDigit(rune(text[i])) {
			n++
		}
	}
	return n
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
