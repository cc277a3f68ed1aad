// Package libsvm writes named features in the sparse format of LIBSVM and LIBLINEAR, and keeps the names of the indexes.
package libsvm

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/features"
	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/result"
)

// Names numbers features from 1. As a file, line N names index N. The zero value has none.
type Names struct {
	indexes map[string]int
	file    []byte
}

// ReadNames reads a file of names. It refuses any other file, which would else be taken for one and replaced.
func ReadNames(r io.Reader) (names Names, err error) {
	lines := bufio.NewScanner(r)
	for number := 1; lines.Scan(); number++ {
		if zone, term, _ := strings.Cut(lines.Text(), ":"); term == "" || !slices.Contains(counts.PageSchema.Zones, zone) {
			return Names{}, fmt.Errorf("line %d is not the name of a feature", number)
		}
		if first := names.index(lines.Text()); first != number {
			return Names{}, fmt.Errorf("line %d repeats line %d", number, first)
		}
	}
	return names, lines.Err()
}

// index gives a new name the next one.
func (n *Names) index(name string) int {
	if n.indexes == nil {
		n.indexes = map[string]int{}
	}
	if n.indexes[name] == 0 {
		n.indexes[name] = len(n.indexes) + 1
		n.file = append(append(n.file, name...), '\n')
	}
	return n.indexes[name]
}

// WriteTo writes the file of names.
func (n *Names) WriteTo(w io.Writer) (int64, error) { return bytes.NewReader(n.file).WriteTo(w) }

// Line returns the line for a page, and takes in its new names in sorted order. label may be empty.
func (n *Names) Line(label string, set features.Set) ([]byte, error) {
	class, err := classOf(label)
	if err != nil {
		return nil, err
	}
	byIndex := make(map[int]int, len(set))
	for _, name := range slices.Sorted(maps.Keys(set)) {
		byIndex[n.index(name)] = set[name]
	}
	line := fmt.Append(nil, class)
	for _, index := range slices.Sorted(maps.Keys(byIndex)) {
		line = fmt.Appendf(line, " %d:%d", index, byIndex[index])
	}
	return append(line, '\n'), nil
}

// classes has the labels whose number is not 0.
var classes = map[result.Label]int{result.Shop: 1, result.Review: 2}

func classOf(name string) (int, error) {
	if name == "" {
		return 0, nil
	}
	var label result.Label
	err := label.UnmarshalText([]byte(name))
	return classes[label], err
}
