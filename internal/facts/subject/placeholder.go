// Package subject proposes candidates. Delete this placeholder when the real finder lands.
package subject

import (
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

type Finder struct{}

func (*Finder) Reset(*sheet.Sheet)         {}
func (*Finder) Names(*rank.List)           {}
func (*Finder) Brands(*rank.List, string)  {}
func (*Finder) Ratings(*rank.List, string) {}
