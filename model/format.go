package model

// A model file is UTF-8 text. Fields are parted by tabs, and every section but
// the classes is sorted, so that a retraining reads as a diff.
//
//	pageclass model 1
//	[about]       one line: kind, examples, digest of the training data
//	[classes]     name, intercept, threshold, slope, offset, share
//	[raw zones]   name
//	[lists]       name, entry (an empty list has a line with no entry)
//	[features]    term, zone, then scale and weight for each class
//	[stems]       stem, words
//	sha256 <of all that precedes this line, in hex>
//
// Each heading is on a line of its own, and all are present in this order.

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	magic         = "pageclass model "
	formatVersion = 1
	checksumLabel = "sha256 "
	idLength      = 16
)

func encode(spec *Spec) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s%d\n[about]\n%s\t%d\t%s\n[classes]\n", magic, formatVersion, spec.Kind, spec.Examples, spec.Digest)
	for _, c := range spec.Classes {
		fmt.Fprintf(&b, "%s\t%v\t%v\t%v\t%v\t%v\n", c.Name, c.Intercept, c.Threshold, c.Slope, c.Offset, c.Share)
	}
	b.WriteString("[raw zones]\n")
	for _, zone := range spec.RawZones {
		fmt.Fprintln(&b, zone)
	}
	b.WriteString("[lists]\n")
	for _, name := range slices.Sorted(maps.Keys(spec.Lists)) {
		if len(spec.Lists[name]) == 0 {
			fmt.Fprintln(&b, name)
		}
		for _, entry := range spec.Lists[name] {
			fmt.Fprintf(&b, "%s\t%s\n", name, entry)
		}
	}
	b.WriteString("[features]\n")
	for _, f := range spec.Features {
		fmt.Fprintf(&b, "%s\t%s", f.Term, f.Zone)
		for _, w := range f.Weights[:len(spec.Classes)] {
			fmt.Fprintf(&b, "\t%d\t%d", w.Scale, w.Value)
		}
		b.WriteByte('\n')
	}
	b.WriteString("[stems]\n")
	for _, s := range spec.Stems {
		fmt.Fprintf(&b, "%s\t%s\n", s.Stem, s.Words)
	}
	return b.String() + checksumLabel + checksum(b.String()) + "\n"
}

func checksum(body string) string {
	hash := sha256.New()
	var chunk [16 << 10]byte // spares a copy of the whole file
	for body != "" {
		n := copy(chunk[:], body)
		hash.Write(chunk[:n])
		body = body[n:]
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Parse reads a model from the text of its file, such as a string embedded in a program.
// It refuses a damaged, cut or newer file, and says which it is.
func Parse(file string) (*Model, error) {
	// An editor or a Windows checkout may have added these.
	file = strings.TrimPrefix(file, "\uFEFF")
	if strings.Contains(file[:min(len(file), 64)], "\r") {
		file = strings.ReplaceAll(file, "\r\n", "\n")
	}

	firstLine, _, _ := strings.Cut(file, "\n")
	versionText, isModel := strings.CutPrefix(firstLine, magic)
	switch version, err := strconv.Atoi(versionText); {
	case !isModel || err != nil || version < 1:
		return nil, errors.New("not a pageclass model file")
	case version > formatVersion:
		return nil, fmt.Errorf("model file has format %d, newer than the %d of this release: upgrade pageclass", version, formatVersion)
	}

	end := strings.LastIndex(file, "\n"+checksumLabel) + 1
	body, sum := file[:end], strings.TrimSpace(strings.TrimPrefix(file[end:], checksumLabel))
	if end == 0 || len(sum) < 2*sha256.Size {
		return nil, errors.New("model file is cut short: it does not end with a checksum")
	}
	if sum != checksum(body) {
		return nil, errors.New("model file is damaged: its checksum does not match")
	}

	p := parser{rest: body[len(firstLine)+1:], number: 1}
	spec := p.spec()
	if p.err != nil {
		return nil, fmt.Errorf("model file is damaged: %w", p.err)
	}
	return &Model{file: file, id: sum[:idLength], spec: spec}, nil
}

// parser reads lines and fields. After the first error it reads nothing more.
type parser struct {
	rest   string // the lines not yet read
	line   string // the fields not yet read
	number int
	err    error
}

func (p *parser) spec() (spec Spec) {
	for p.section("[about]"); p.nextLine(); {
		spec.Kind, spec.Examples, spec.Digest = Kind(p.name()), int(p.integer()), p.field()
	}
	p.require(spec.Kind != "", "the kind of model is missing")
	for p.section("[classes]"); p.nextLine(); {
		c := Class{p.name(), p.real(), p.real(), p.real(), p.real(), p.real()}
		p.require(c.Slope > 0 && c.Share > 0 && c.Share < 1, "the calibration is impossible")
		spec.Classes = append(spec.Classes, c)
	}
	p.require(len(spec.Classes) >= 1 && len(spec.Classes) <= MaxClasses, "there are too few or too many classes")
	for p.section("[raw zones]"); p.nextLine(); {
		spec.RawZones = append(spec.RawZones, p.name())
	}
	spec.Lists = Lists{}
	for p.section("[lists]"); p.nextLine(); {
		name := p.name()
		entries := spec.Lists[name]
		if entry := p.field(); entry != "" {
			entries = append(entries, entry)
		}
		spec.Lists[name] = entries
	}
	spec.Features = make([]Feature, 0, p.section("[features]"))
	for last := (Feature{}); p.nextLine(); {
		f := Feature{Term: p.name(), Zone: p.name()}
		for i := range spec.Classes {
			f.Weights[i] = Weight{p.integer(), p.integer()}
		}
		p.require(compareFeatures(last, f) < 0, "the features are out of order")
		spec.Features, last = append(spec.Features, f), f
	}
	spec.Stems = make([]Stem, 0, p.section("[stems]"))
	for p.nextLine() {
		spec.Stems = append(spec.Stems, Stem{p.name(), p.name()})
	}
	p.require(p.rest == "", "there is an unknown section")
	return spec
}

func (p *parser) require(ok bool, problem string) {
	if !ok && p.err == nil {
		p.err = fmt.Errorf("line %d: %s", p.number, problem)
	}
}

// section reads a heading and returns the number of lines under it.
func (p *parser) section(heading string) int {
	rest, ok := strings.CutPrefix(p.rest, heading+"\n")
	p.rest = rest
	p.number++
	p.require(ok, "want "+heading)
	lines, _, _ := strings.Cut(rest, "[")
	return strings.Count(lines, "\n")
}

// nextLine moves to the next line of the section, and reports whether there is one.
func (p *parser) nextLine() bool {
	p.require(p.line == "", "there are too many fields")
	if p.err != nil || p.rest == "" || p.rest[0] == '[' {
		return false
	}
	p.line, p.rest, _ = strings.Cut(p.rest, "\n")
	p.number++
	return true
}

func (p *parser) field() string {
	line := p.line
	for i := range len(line) {
		if line[i] == '\t' {
			p.line = line[i+1:]
			return line[:i]
		}
	}
	p.line = ""
	return line
}

func (p *parser) name() string {
	name := p.field()
	p.require(name != "", "a field is missing")
	return name
}

func (p *parser) integer() int32 {
	n, err := strconv.Atoi(p.field())
	p.require(err == nil && math.MinInt32 <= n && n <= math.MaxInt32, "want a whole number")
	return int32(n)
}

func (p *parser) real() float64 {
	x, err := strconv.ParseFloat(p.field(), 64)
	p.require(err == nil && !math.IsNaN(x) && !math.IsInf(x, 0), "want a number")
	return x
}
