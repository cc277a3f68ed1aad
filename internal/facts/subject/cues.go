package subject

import (
	_ "embed"

	"github.com/pageclass/pageclass/internal/phrase"
)

// The lists of cues.txt.
const (
	cueReview phrase.Lists = 1 << iota
	cueSeveral
	cueVersus
	cueFiller
	cueFor
	cueAnd
	cueArticle
	cueScore
	cueOverall
	cueReaders
	cueOutOf
	cueStars
	cuePoints
	cueMaker
	cueCompany
	cueWork
	cueKnownMaker
)

var (
	//go:embed cues.txt
	cueFile string
	cues    = phrase.Embedded(cueFile, "review", "several", "versus", "filler", "for", "and", "article",
		"score", "overall", "readers", "out-of", "stars", "points", "maker", "company", "work", "known-maker")

	//go:embed families.txt
	familyFile string
	families   = phrase.Embedded(familyFile, familyLists[:]...)
	// familyLists are named for the makers.
	familyLists = [...]string{"apple", "google", "microsoft", "amazon", "sony", "samsung", "lenovo", "asus", "xiaomi", "nintendo"}
)
