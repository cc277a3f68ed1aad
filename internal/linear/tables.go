package linear

// A compiled model is stored as its tables, each after its length in bytes and padded to a multiple of eight,
// all little-endian. Only the embedded models are kept so, and only the release that wrote the bytes reads them.

import (
	"bytes"
	"encoding/binary"
	"strconv"
	"sync"

	"github.com/pageclass/pageclass/internal/scan"
	"github.com/pageclass/pageclass/model"
)

// section is one of the tables.
type section struct {
	encode func() []byte
	open   func([]byte)
}

func numbers[T scan.Number](table *[]T) section {
	return section{
		func() []byte {
			b, _ := binary.Append(nil, binary.LittleEndian, *table) // numbers always encode
			return b
		},
		func(b []byte) { *table = scan.View[T](b) },
	}
}

func characters(text *string) section {
	return section{func() []byte { return []byte(*text) }, func(b []byte) { *text = scan.Text(b) }}
}

func flag(set *bool) section {
	return section{func() []byte { return strconv.AppendBool(nil, *set) }, func(b []byte) { *set = string(b) == "true" }}
}

func (c *Compiled) sections(outlineFile *string, headEnds *[]uint32) []section {
	l, b := &c.Lexicon, &c.Lexicon.Senses.Beginnings
	return []section{
		characters(&c.ID), characters(outlineFile), numbers(headEnds), numbers(&c.zoneSizes),
		numbers(&l.Senses.Languages), numbers(&l.Senses.ListsFrom), numbers(&l.Senses.Lists), flag(&l.Senses.Unspaced),
		numbers(&b.Tokens), numbers(&b.Lengths.Pilots), numbers(&b.Lengths.Slots), numbers(&b.Entries.Pilots), numbers(&b.Entries.Slots),
		numbers(&l.Classes), numbers(&l.ClassOf), numbers(&l.Hints.Pilots), numbers(&l.Hints.Slots), numbers(&l.Phrases.Pilots), numbers(&l.Phrases.Slots),
		numbers(&l.Words.Pilots), numbers(&l.Words.Slots),
		numbers(&l.NamesFrom), characters(&l.Names),
	}
}

func (w *weights) sections() []section { return []section{numbers(&w.rowsOf), numbers(&w.table)} }

const alignment = 8

// Tables returns what [Schema.Open] reads.
func (c *Compiled) Tables() ([]byte, error) {
	m, err := model.New(c.Outline)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	_, _ = m.WriteTo(&file) // a bytes.Buffer takes all
	var headEnds []uint32
	sections := c.sections(new(file.String()), &headEnds)
	for _, w := range c.weights {
		headEnds, sections = append(headEnds, uint32(w.firstHead+w.heads)), append(sections, w.sections()...)
	}
	var tables []byte
	for _, s := range sections {
		b := s.encode()
		tables = append(binary.LittleEndian.AppendUint64(tables, uint64(len(b))), b...)
		tables = append(tables, make([]byte, -len(tables)&(alignment-1))...)
	}
	return tables, nil
}

// Open serves from the tables of a model of this schema, which must never change. It copies and builds nothing.
func (s *Schema) Open(tables []byte) (*Compiled, error) {
	open := func(sections []section) {
		for _, section := range sections {
			size := int(binary.LittleEndian.Uint64(tables))
			section.open(tables[alignment:][:size:size])
			tables = tables[alignment+size+-size&(alignment-1):]
		}
	}
	c, outlineFile, headEnds, first := &Compiled{Schema: s}, "", []uint32(nil), 0
	open(c.sections(&outlineFile, &headEnds))
	for _, end := range headEnds {
		w := s.newWeights(first, int(end))
		open(w.sections())
		c.weights, first = append(c.weights, w), int(end)
	}
	m, err := model.Parse(outlineFile)
	if err != nil {
		return nil, err
	}
	c.Outline = m.Spec()
	c.Lexicon.Senses.Terms, c.Lexicon.Senses.ListNames = len(c.Lexicon.NamesFrom)-1, c.Outline.Lists.Names()
	return c, nil
}

// Embedded returns a function that parses the file behind embedded tables when it is first called. Serving never calls it.
func Embedded(file string) func() *model.Model {
	return sync.OnceValue(func() *model.Model {
		m, err := model.Parse(file)
		if err != nil {
			panic("the embedded " + err.Error()) // a test parses it, so only a damaged build gets here
		}
		return m
	})
}
