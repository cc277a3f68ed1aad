// Package identity proposes candidates. Delete this placeholder when the real finder lands.
package identity

import (
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

type Finder struct{}

func (*Finder) Reset(*sheet.Sheet)            {}
func (*Finder) Names(*rank.List)              {}
func (*Finder) Brands(*rank.List, string)     {}
func (*Finder) Categories(*rank.List, string) {}
func (*Finder) SKUs(*rank.List, string)       {}
func (*Finder) GTINs(*rank.List, string)      {}
