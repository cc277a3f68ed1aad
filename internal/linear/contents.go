package linear

import (
	"fmt"
	"strings"

	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/model"
)

// CheckKind refuses a kind's name that a model cannot hold.
func CheckKind(name string) error {
	const maxSize = 64
	if len(name) > maxSize || strings.ContainsFunc(name, text.IsControl) {
		return fmt.Errorf("the kind %.80q is not one line of at most %d bytes", name, maxSize)
	}
	return nil
}

// UsedStems returns a test for the stems whose words a model must hold: those of its features and its lists.
func UsedStems(d *terms.Dictionary, features []model.Feature) func(stem terms.ID) bool {
	used := map[string]bool{}
	for _, f := range features {
		for stem := range strings.SplitSeq(f.Term, " ") {
			used[stem] = true
		}
	}
	return func(stem terms.ID) bool {
		term := d.Term(stem)
		return used[d.Name(stem)] || term.Sense() != 0 || term.Has(terms.StartsPhrase|terms.ContinuesPhrase)
	}
}
