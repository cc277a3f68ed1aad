package terms

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

// listed is what the lists say of a term or a beginning.
type listed struct {
	lists []Listing
	marks Marks
}

func (l listed) and(other listed) listed {
	return listed{slices.Concat(l.lists, other.lists), l.marks | other.marks}
}

type listEntry struct {
	text string
	listed
}

func (d *Dictionary) entriesOf(lists model.Lists) (entries []listEntry) {
	for _, key := range slices.Sorted(maps.Keys(lists)) {
		name, tag, _ := strings.Cut(key, " ")
		list, _ := slices.BinarySearch(d.index.ListNames, name)
		on := listed{[]Listing{listing(list, text.LanguageOf(tag))}, listMarks[name]}
		for _, entry := range lists[key] {
			entries = append(entries, listEntry{entry, on})
		}
	}
	return entries
}

// addLists marks the terms of each entry, and gives each term and word its sense.
func (d *Dictionary) addLists(lists model.Lists) error {
	senses := newSenses(&d.index)
	entries, beginnings := d.addBeginnings(d.entriesOf(lists), senses)
	d.index.Beginnings = beginnings
	reader, byTerm := NewReader(d), map[ID]listed{}
	for _, e := range entries {
		if id := d.addPhrase(reader.Split([]byte(e.text))); id != 0 {
			byTerm[id] = byTerm[id].and(e.listed)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(byTerm)) {
		d.terms[id] = d.terms[id].With(byTerm[id].marks).withSense(senses.of(byTerm[id].lists, 0))
	}

	d.unions = map[[2]Sense]Sense{}
	for i := range d.words {
		w := &d.words[i]
		term, start := d.terms[w.token.ID()], Token(0)
		if w.token.Has(Word) {
			start = beginnings.token(padded(w.spelling))
		}
		both := slices.Concat(d.index.ListsOf(term.Sense()), d.index.ListsOf(start.Sense()))
		d.unions[[2]Sense{term.Sense(), start.Sense()}] = senses.of(both, 0)
		w.token = term.With(w.token.Marks() | start.Marks()).withSense(senses.of(both, w.languages))
	}
	if max(len(d.index.Languages), len(lists)) > math.MaxUint16 {
		return errors.New("there are too many word lists, or they overlap in too many ways")
	}
	return nil
}

// addBeginnings takes the entries that match the start of a text, and returns the others.
func (d *Dictionary) addBeginnings(entries []listEntry, senses *senses) (others []listEntry, b Beginnings) {
	var splitter text.Splitter
	byWord := map[string]listed{}
	for _, e := range entries {
		word, isPrefix := strings.CutSuffix(e.text, model.PrefixMark)
		isUnspaced := text.IsUnspaced(word)
		if isPrefix || isUnspaced {
			splitter.Split([]byte(word[:min(len(word), maxWordBytes)]))
		}
		if bounds := splitter.Bounds; (isPrefix || isUnspaced) && len(bounds) == 2 && shortKey <= bounds[1]-bounds[0] && bounds[1]-bounds[0] <= maxBeginning {
			word = string(splitter.Folded[bounds[0]:bounds[1]])
			byWord[word], d.index.Unspaced = byWord[word].and(e.listed), d.index.Unspaced || isUnspaced
		} else {
			others = append(others, e)
		}
	}
	words := slices.Sorted(maps.Keys(byWord))
	b = newBeginnings(words)
	for i, word := range words {
		on := byWord[word]
		for size := shortKey; size < len(word) && !text.IsUnspaced(word); size++ { // a word that has this prefix has those too
			on = on.and(byWord[word[:size]])
		}
		// Class names are not read for prefixes.
		b.Tokens[1+i] = Token(Word).With(on.marks &^ hintMarks).withSense(senses.of(on.lists, 0))
	}
	return others, b
}

func (d *Dictionary) addPhrase(tokens []Token) (id ID) {
	for _, token := range tokens {
		switch next := token.ID(); {
		case next == 0:
		case id == 0:
			id = next
		default:
			d.terms[id] = d.terms[id].With(StartsPhrase)
			d.terms[next] = d.terms[next].With(ContinuesPhrase)
			id = d.Pair(id, next).ID()
		}
	}
	return id
}
