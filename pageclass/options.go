package pageclass

import (
	"github.com/pageclass/pageclass/internal/limit"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/model"
)

// ZeroThreshold is the threshold in [Options] under which any positive margin matches.
const ZeroThreshold = linear.ZeroThreshold

// Options configure a [Classifier]. The zero value gives what [Classify] does.
type Options struct {
	// Model replaces the embedded model.
	Model *model.Model
	Mode  Mode

	// Mix is the share of each class among the caller's pages. Probabilities follow it,
	// and a page matches at the same probability as by default, so a rarer class takes more evidence.
	// It is for unusual input: the defaults suit the open web. Zero is the mix of the training data.
	Mix Mix
	// Precision, if set, makes a page match only above that probability. With the right
	// Mix, at least that share of the matches are right.
	Precision float64
	// ShopThreshold and ReviewThreshold, if set, are the margins that a match must
	// exceed, whatever Mix and Precision are. Zero is not set: for a margin of zero, use [ZeroThreshold].
	ShopThreshold, ReviewThreshold float64

	// MaxPageSize is the most bytes read of a page. Zero means [DefaultMaxPageSize].
	MaxPageSize int64
	// MaxURLSize is the most bytes in a URL. Zero means [DefaultMaxURLSize].
	MaxURLSize int
}

// The default limits. Past one, the error wraps [ErrTooLarge].
const (
	DefaultMaxPageSize = limit.DefaultPageSize // 64 MiB
	DefaultMaxURLSize  = limit.DefaultURLSize  // 64 KiB
)

// Mode is how the two SVMs are combined. The label is the same in both.
type Mode uint8

// The modes.
const (
	Parallel   Mode = iota // both SVMs judge every page, and a page may match both
	Sequential             // the review SVM judges only pages that are not shops
)

// Mix is the share of each class among all pages, as fractions.
// The embedded model's probabilities are calibrated for Mix{Shop: 0.3, Review: 0.08}.
type Mix struct {
	Shop, Review float64
}
