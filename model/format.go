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
//	[list stems]  stem, words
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

	// Scales and weights are whole numbers of these parts, so that a model reads the same everywhere.
	scaleUnit = 100
	valueUnit = 10000
)

func encode(spec *Spec) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s%d\n[about]\n%s\t%d\t%s\n[classes]\n", magic, formatVersion, spec.Kind, spec.Examples, spec.Digest)
	for _, c := range spec.Heads {
		fmt.Fprintf(&b, "%s\t%v\t%v\t%v\t%v\t%v\n", c.Name, c.Intercept, c.Threshold, c.Slope, c.Offset, c.Share)
	}
	b.WriteString("[raw zones]\n")
	for _, zone := range spec.RawZones {
		fmt.Fprintln(&b, zone)
	}
	b.WriteString("[lists]\n")
	for _, name := range spec.Lists.Names() {
		if len(spec.Lists[name]) == 0 {
			fmt.Fprintln(&b, name)
		}
		for _, entry := range spec.Lists[name] {
			fmt.Fprintf(&b, "%s\t%s\n", name, entry)
		}
	}
	b.WriteString("[features]\n")
	var line []byte
	for _, f := range spec.Features {
		line = append(append(append(line[:0], f.Term...), '\t'), f.Zone...)
		for _, w := range f.Weights {
			line = strconv.AppendInt(append(line, '\t'), int64(math.Round(w.Scale*scaleUnit)), 10)
			line = strconv.AppendInt(append(line, '\t'), int64(math.Round(w.Value*valueUnit)), 10)
		}
		b.Write(append(line, '\n'))
	}
	b.WriteString("[list stems]\n[stems]\n")
	for _, stem := range slices.Sorted(maps.Keys(spec.Words)) {
		fmt.Fprintf(&b, "%s\t%s\n", stem, strings.Join(slices.Compact(slices.Sorted(slices.Values(spec.Words[stem]))), " "))
	}
	return b.String() + checksumLabel + checksum(b.String()) + "\n"
}

func checksum(body string) string {
	sum := sha256.Sum256([]byte(body))
	return hex.EncodeToString(sum[:])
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
	p := parser{text: body[len(firstLine)+1:]}
	spec := p.spec()
	if p.err != nil {
		return nil, fmt.Errorf("model file is damaged: %w", p.err)
	}
	return &Model{file: file, id: sum[:idLength], spec: spec}, nil
}

// parser reads lines and fields. After the first error it reads nothing more.
type parser struct {
	text           string
	pos, lineStart int
	inLine         bool // there are fields left on the line
	err            error
}

func (p *parser) spec() (spec Spec) {
	for p.section("[about]"); p.nextLine(); {
		spec.Kind, spec.Examples, spec.Digest = Kind(p.name()), int(p.integer()), p.field()
	}
	p.require(spec.Kind != "", "the kind of model is missing")
	for p.section("[classes]"); p.nextLine(); {
		c := Head{p.name(), p.real(), p.real(), p.real(), p.real(), p.real()}
		p.require(c.Slope > 0 && c.Share > 0 && c.Share < 1, "the calibration is impossible")
		spec.Heads = append(spec.Heads, c)
	}
	p.require(len(spec.Heads) > 0, "there is no class")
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
	for p.section("[features]"); p.nextLine(); {
		f := Feature{p.name(), p.name(), make([]Weight, len(spec.Heads))}
		for i := range f.Weights {
			f.Weights[i] = Weight{float64(p.integer()) / scaleUnit, float64(p.integer()) / valueUnit}
		}
		p.require(len(spec.Features) == 0 || compareFeatures(spec.Features[len(spec.Features)-1], f) < 0, "the features are out of order")
		spec.Features = append(spec.Features, f)
	}
	spec.Words = map[string][]string{}
	for _, heading := range []string{"[list stems]", "[stems]"} {
		for p.section(heading); p.nextLine(); {
			stem := p.name()
			spec.Words[stem] = append(spec.Words[stem], strings.Fields(p.field())...)
		}
	}
	p.require(p.pos == len(p.text), "there is an unknown section")
	return spec
}

func (p *parser) require(ok bool, problem string) {
	if !ok {
		p.fail(problem)
	}
}

func (p *parser) fail(problem string) {
	if p.err == nil {
		const firstLine = 2 // of text, which lacks the version line
		p.err = fmt.Errorf("line %d: %s", firstLine+strings.Count(p.text[:p.lineStart], "\n"), problem)
	}
}

// section reads a heading.
func (p *parser) section(heading string) {
	p.lineStart = p.pos
	rest, ok := strings.CutPrefix(p.text[p.pos:], heading+"\n")
	p.require(ok, "want "+heading)
	p.pos = len(p.text) - len(rest)
}

// nextLine moves to the next line of the section, and reports whether there is one.
func (p *parser) nextLine() bool {
	p.require(!p.inLine, "there are too many fields")
	p.lineStart = p.pos
	p.inLine = p.err == nil && p.pos < len(p.text) && p.text[p.pos] != '['
	return p.inLine
}

// field returns nothing once the line has ended.
func (p *parser) field() string {
	if !p.inLine {
		return ""
	}
	rest, n := p.text[p.pos:], 0
	for rest[n] != '\t' && rest[n] != '\n' { // the text ends with a line end
		n++
	}
	p.pos, p.inLine = p.pos+n+1, rest[n] == '\t'
	return rest[:n]
}

func (p *parser) name() string {
	name := p.field()
	p.require(name != "", "a field is missing")
	return name
}

func (p *parser) integer() int64 {
	n, err := strconv.ParseInt(p.field(), 10, 32)
	p.require(err == nil, "want a whole number")
	return n
}

func (p *parser) real() float64 {
	x, err := strconv.ParseFloat(p.field(), 64)
	p.require(err == nil && !math.IsNaN(x) && !math.IsInf(x, 0), "want a number")
	return x
}
