// Package offer proposes candidates. Delete this placeholder when the real finder lands.
package offer

import (
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

type Finder struct {
	sheet  *sheet.Sheet
	name   string
	anchor int
}

func (*Finder) Reset(*sheet.Sheet, string)    {}
func (*Finder) Prices(*rank.List)             {}
func (*Finder) Currencies(*rank.List, string) {}
