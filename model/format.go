package model

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A model file is UTF-8 text. Fields are parted by tabs, and every section but the heads
// and the blends is sorted, so that a retraining reads as a diff.
//
//	pageclass model 2
//	[about]      one line: kind, examples, digest of the training data, and the id of any parent
//	[heads]      "class" or the label of a kind, name, intercept, threshold, slope, offset, share
//	[blends]     class, constant, floor, the weights of its SVM, its best kind and the best other, then of each kind
//	[rankers]    name, feature, weight in ten-thousandths
//	[raw zones]  name
//	[lists]      name, entry (an empty list has a line with no entry)
//	[features]   term, zone, then a field for each head
//	[words]      stem, words
//	sha256 <of all that precedes this line, in hex>
//
// Each heading is on a line of its own, and all are present in this order. A head's field is its scale in
// hundredths, a space, and its weight in ten-thousandths. It is the weight alone if the scale is that of the
// field before, and empty if the head ignores the feature. Empty fields at the end of a line are left out.
//
// Format 1 has [classes] in place of [heads], without their first field, and no blends or rankers. A feature has a scale
// and a weight as two fields for each class. The words are in [list stems] and [stems]. A "*" in a list means nothing.

const (
	magic         = "pageclass model "
	formatVersion = 2
	checksumLabel = "sha256 "
	idLength      = 16
	classField    = "class"

	// Scales and weights are whole numbers of these parts, so that a model reads the same everywhere.
	scaleUnit = 100
	valueUnit = 10000
)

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
	version, err := strconv.Atoi(versionText)
	switch {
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
	p := parser{version: version, text: body[len(firstLine)+1:]}
	spec := p.spec()
	if p.err != nil {
		return nil, fmt.Errorf("model file is damaged: %w", p.err)
	}
	return &Model{file: file, id: sum[:idLength], spec: spec}, nil
}
