package labelled

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/facts"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/pageclass"
)

// Facts is what pages truly state of their products, by the pages' ids. It never changes.
type Facts struct {
	rows     map[string]factRow
	failures []error
}

// factRow has the acceptable answers of each field that is scored, by its key.
type factRow map[string][]string

// ReadFacts reads JSON Lines. It leaves a bad row out, and fails only if reading does, or no row is good.
func ReadFacts(r io.Reader) (*Facts, error) {
	f := &Facts{rows: map[string]factRow{}}
	lines := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	for number, ended := 1, false; !ended; number++ {
		line, err := lines.ReadBytes('\n')
		if ended = errors.Is(err, io.EOF); err != nil && !ended {
			return nil, err
		}
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if err := f.add(line); err != nil {
			f.failures = append(f.failures, fmt.Errorf("line %d of the facts: %w", number, err))
		}
	}
	if len(f.rows) == 0 {
		return nil, becauseOf("there is no row of facts", f.failures)
	}
	return f, nil
}

func (f *Facts) add(line []byte) error {
	var object map[string]json.RawMessage
	if json.Unmarshal(line, &object) != nil {
		return errors.New("it is not one JSON object")
	}
	id := parseID(object["id"])
	if id == "" {
		return errors.New(`it needs its page's "id"`)
	}
	if f.has(id) {
		return fmt.Errorf("the id %.80q has a row already", id)
	}
	row, hasField := factRow{}, false
	for _, field := range slices.Concat(facts.ProductFields, facts.ReviewFields) {
		raw, given := object[field.Key()]
		if !given {
			continue
		}
		answers, err := parseAnswers(field, raw)
		if err != nil {
			return fmt.Errorf("field %q %w", field.Key(), err)
		}
		if hasField = true; answers != nil {
			row[field.Key()] = answers
		}
	}
	if !hasField {
		return errors.New(`it has no field of facts, such as "name" or "price"`)
	}
	f.rows[id] = row
	return nil
}

// parseID takes a string or a number, as the rows of pages do.
func parseID(raw json.RawMessage) (id string) {
	var number json.Number
	if json.Unmarshal(raw, &id) != nil && json.Unmarshal(raw, &number) == nil {
		return number.String()
	}
	return id
}

// parseAnswers returns nil for null, and an empty list for an empty one.
func parseAnswers(field facts.Field, raw json.RawMessage) (answers []string, err error) {
	if json.Unmarshal(raw, &answers) != nil {
		return nil, errors.New("is not a list of strings, or null")
	}
	for _, answer := range answers {
		if !canMatch(field, answer) {
			return nil, fmt.Errorf("has %.80q, which no answer can equal", answer)
		}
	}
	return answers, nil
}

func canMatch(field facts.Field, truth string) bool {
	if field == facts.Availability {
		return truth == string(result.InStock) || truth == string(result.OutOfStock)
	}
	return truth != "" && field.Same(truth, truth)
}

func (f *Facts) has(id string) bool { return f != nil && f.rows[id] != nil }

// truthOf returns nil for a page with no row.
func (f *Facts) truthOf(id string, label pageclass.Label) facts.Truth {
	if !f.has(id) {
		return nil
	}
	truth := facts.Truth{}
	for _, field := range evaluate.FactFields(label) {
		if answers, scored := f.rows[id][field.Key()]; scored {
			truth[field] = answers
		}
	}
	return truth
}

// noteUnused says how many rows are of none of the inputs. That is usual where one file of facts serves several of pages.
func (f *Facts) noteUnused(inputs map[string]bool) []string {
	var unused []string
	for id := range f.rows {
		if !inputs[id] {
			unused = append(unused, id)
		}
	}
	if len(unused) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%d of the %d rows of facts have an id that no input has, such as %.80q", len(unused), len(f.rows), slices.Min(unused))}
}
