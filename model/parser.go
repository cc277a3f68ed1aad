package model

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// parser reads lines and fields. After the first error it reads nothing more.
type parser struct {
	version        int
	text           string
	pos, lineStart int
	inLine         bool // there are fields left on the line
	err            error
}

func (p *parser) spec() (spec Spec) {
	for p.section("[about]"); p.nextLine(); {
		spec.Kind, spec.Examples, spec.Digest = Kind(p.name()), int(p.integer(p.field())), p.field()
		if p.version > 1 {
			spec.Parent = p.field()
		}
	}
	p.require(spec.Kind != "", "the kind of model is missing")
	spec.Heads = p.heads()
	if p.version > 1 {
		spec.Rankers = p.rankers()
	}
	for p.section("[raw zones]"); p.nextLine(); {
		spec.RawZones = append(spec.RawZones, p.name())
	}
	spec.Lists = p.lists()
	for p.section("[features]"); p.nextLine(); {
		f := Feature{p.name(), p.name(), p.weights(len(spec.Heads))}
		p.require(len(spec.Features) == 0 || compareFeatures(spec.Features[len(spec.Features)-1], f) < 0, "the features are out of order")
		p.require((len(spec.Features)+1)*len(spec.Heads) <= maxWeights, "there are too many weights")
		spec.Features = append(spec.Features, f)
	}
	spec.Words = p.words()
	p.require(p.pos == len(p.text), "there is an unknown section")
	return spec
}

// maxWeights bounds the memory for a file that has many heads and leaves their fields out.
const maxWeights = 1 << 27

func (p *parser) heads() (heads []Head) {
	heading, classes := "[heads]", 0
	if p.version == 1 {
		heading = "[classes]"
	}
	for p.section(heading); p.nextLine(); {
		var h Head
		if p.version > 1 {
			h.KindOf = strings.TrimPrefix(p.name(), classField)
		}
		h.Name, h.Intercept, h.Threshold, h.Slope, h.Offset, h.Share = p.name(), p.real(), p.real(), p.real(), p.real(), p.real()
		if h.KindOf == "" {
			p.require(h.Slope > 0 && h.Share > 0 && h.Share < 1, "the calibration is impossible")
			p.require(classes == len(heads), "a class follows a kind")
			classes++
		}
		heads = append(heads, h)
	}
	p.require(classes > 0, "there is no class")
	if p.version == 1 {
		return heads
	}
	for p.section("[blends]"); p.nextLine(); {
		name := p.name()
		blend := &Blend{Constant: p.real(), Floor: p.real(), SVM: p.real(), BestOwn: p.real(), BestOther: p.real()}
		for range len(heads) - classes {
			blend.Kinds = append(blend.Kinds, p.real())
		}
		class := slices.IndexFunc(heads[:classes], func(h Head) bool { return h.Name == name })
		if p.require(class >= 0, "the blend is of no class"); class >= 0 {
			heads[class].Blend = blend
		}
	}
	return heads
}

// rankers returns nil if there are none.
func (p *parser) rankers() (rankers map[string]map[string]float64) {
	for p.section("[rankers]"); p.nextLine(); {
		name, feature := p.name(), p.name()
		if rankers == nil {
			rankers = map[string]map[string]float64{}
		}
		if rankers[name] == nil {
			rankers[name] = map[string]float64{}
		}
		rankers[name][feature] = float64(p.integer(p.field())) / valueUnit
	}
	return rankers
}

func (p *parser) lists() Lists {
	lists := Lists{}
	for p.section("[lists]"); p.nextLine(); {
		name := p.name()
		entries, entry := lists[name], p.field()
		if p.version == 1 {
			entry = strings.TrimRight(entry, PrefixMark)
		}
		if entry != "" {
			entries = append(entries, entry)
		}
		lists[name] = entries
	}
	return lists
}

func (p *parser) weights(heads int) []Weight {
	weights, scale := make([]Weight, heads), ""
	for i := range weights {
		value := p.field()
		switch own, rest, hasScale := strings.Cut(value, " "); {
		case p.version == 1:
			scale, value = value, p.field()
		case hasScale:
			scale, value = own, rest
		case value == "":
			scale = ""
			continue
		}
		if w := (Weight{float64(p.integer(scale)) / scaleUnit, float64(p.integer(value)) / valueUnit}); w.Scale != 0 {
			weights[i] = w
		}
	}
	return weights
}

func (p *parser) words() map[string][]string {
	words, headings := map[string][]string{}, []string{"[words]"}
	if p.version == 1 {
		headings = []string{"[list stems]", "[stems]"}
	}
	for _, heading := range headings {
		for p.section(heading); p.nextLine(); {
			stem := p.name()
			words[stem] = append(words[stem], strings.Fields(p.field())...)
		}
	}
	return words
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

func (p *parser) integer(field string) int64 {
	n, err := strconv.ParseInt(field, 10, 32)
	p.require(err == nil, "want a whole number")
	return n
}

func (p *parser) real() float64 {
	x, err := strconv.ParseFloat(p.field(), 64)
	p.require(err == nil && !math.IsNaN(x) && !math.IsInf(x, 0), "want a number")
	return x
}
