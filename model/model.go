// Package model holds trained linear models and their file format. It knows
// nothing of HTML: a model is weights for named features.
//
// Most programs need only [Load], and pass the result to a classifier.
package model

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/internal/atomicfile"
	"github.com/pageclass/pageclass/internal/limit"
)

// Model is a trained model. It never changes, and is safe for concurrent use.
type Model struct {
	file string
	id   string
	spec Spec
}

// Kind is what a model classifies.
type Kind string

// The kinds of model.
const (
	Pages    Kind = "pages"
	Snippets Kind = "snippets"
)

// Spec is the content of a model.
type Spec struct {
	Kind     Kind
	Digest   string // of the training data
	Examples int    // how many it was trained on
	Parent   string // the ID of the model that it was corrected from, if any

	// Heads are linear functions of the features. Those of the classes come first, and then those of any kinds.
	Heads []Head
	// Rankers choose a product's facts among candidates. Each has a name, such as "price", and a weight for each feature.
	Rankers map[string]map[string]float64
	// RawZones take term counts as they are. In other zones a count n becomes
	// 1 + ln n, and the zone's features are normalised to length 1.
	RawZones []string
	Lists    Lists
	Features []Feature
	// Words has the words met in training for each stem. A classifier knows these, and
	// the stem with common endings, and so needs no stemmer.
	Words map[string][]string
}

// Head is the part of an SVM that belongs to no feature.
type Head struct {
	// Name is that of a class, such as "shop", or of a kind, such as "catalog".
	Name string
	// KindOf is the label that a kind belongs to, and is empty for a class.
	KindOf    string
	Intercept float64
	// Threshold is the SVM output from which the head's margin is measured.
	Threshold float64

	// Slope and Offset calibrate a class: its log odds are Slope*margin + Offset,
	// where the class is Share of all inputs, as it was in training.
	Slope, Offset, Share float64
	// Blend, if there is one, makes a class's margin from those of all the heads.
	Blend *Blend
}

// Blend is a weighted sum of margins. It lets the kinds correct a class near its threshold.
type Blend struct {
	Constant float64
	// The weights of the class's own SVM, of the best of its kinds, and of the best kind of any other label.
	SVM, BestOwn, BestOther float64
	// Kinds has the weight of each kind's margin, in the order of the heads. A margin below Floor counts as Floor.
	Kinds []float64
	Floor float64
}

// Feature is a term in a zone, with its part in each head.
type Feature struct {
	Term, Zone string
	Weights    []Weight // by head
}

// Weight is the part of one feature in one head.
type Weight struct {
	Scale float64 // multiplies the count before the zone is normalised; 0 where the head ignores the feature
	Value float64
}

// Rounded returns the weight as a file keeps it.
func (w Weight) Rounded() Weight {
	return Weight{math.Round(w.Scale*scaleUnit) / scaleUnit, math.Round(w.Value*valueUnit) / valueUnit}
}

// New returns the model that spec describes, exactly as it will be after saving and loading.
func New(spec Spec) (*Model, error) {
	spec.Lists = spec.Lists.tidy()
	spec.RawZones = slices.Sorted(slices.Values(spec.RawZones))
	spec.Features = slices.SortedFunc(slices.Values(spec.Features), compareFeatures)
	return Parse(encode(&spec))
}

func compareFeatures(a, b Feature) int {
	if order := strings.Compare(a.Term, b.Term); order != 0 {
		return order
	}
	return strings.Compare(a.Zone, b.Zone)
}

// ID identifies the model: it is the start of its file's checksum.
func (m *Model) ID() string { return m.id }

// Spec returns the model's content. The caller must not change its slices or maps.
func (m *Model) Spec() Spec { return m.spec }

// DefaultMaxSize is the size of the largest model file that [Load] accepts.
const DefaultMaxSize = 256 << 20

// Load reads a model file.
func Load(path string) (*Model, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	m, err := Read(f, DefaultMaxSize)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Read reads a model file of at most maxSize bytes from r.
func Read(r io.Reader, maxSize int64) (*Model, error) {
	const start = 64 // enough to refuse another kind of file without reading it all
	limited := limit.NewReader(r, "model file", maxSize)
	var file strings.Builder
	_, err := io.CopyN(&file, &limited, start)
	if err == nil && strings.Contains(file.String(), magic) {
		_, err = io.Copy(&file, &limited)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return Parse(file.String())
}

// WriteTo writes the model's file to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) {
	n, err := io.WriteString(w, m.file)
	return int64(n), err
}

// Save writes the model's file to path. If it fails or is interrupted, a file already there stays whole.
func (m *Model) Save(path string) error { return atomicfile.Write(path, m) }
