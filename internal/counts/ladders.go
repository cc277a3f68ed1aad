package counts

import (
	"math/bits"
	"strconv"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/page"
	"github.com/pageclass/pageclass/internal/terms"
)

// ladder is where the steps of a [linear.Ladder] lie among the terms.
type ladder struct {
	first terms.ID
	steps uint32
}

// next returns the ladder that follows l.
func (l ladder) next(steps uint32) ladder { return ladder{l.first + terms.ID(l.steps), steps} }

// append counts the steps that n reaches, if any, with no branch on that.
func (l ladder) append(dst []terms.Count, n int) []terms.Count {
	steps := min(uint32(bits.Len(uint(n))), l.steps)
	return append(dst, terms.Count{ID: l.first + terms.ID(steps) - 1, N: steps})[:len(dst)+int(min(steps, 1))]
}

func nameLadders(listNames []string) (ladders []linear.Ladder) {
	add := func(zone linear.Zone, name string, l ladder) {
		steps := make([]string, l.steps)
		for i := range steps {
			steps[i] = name + ">=" + strconv.Itoa(1<<i)
		}
		ladders = append(ladders, linear.Ladder{Zone: zone, Steps: steps})
	}
	eachMeasureLadder(func(what measure, region page.Region, l ladder) {
		add(Measure, regionPrefixes[region]+measureNames[what].name, l)
	})
	for list, byPlace := range cueLadders(listNames) {
		for i, place := range cuePlaces {
			add(place.to, zoneNames[place.from]+"."+listNames[list], byPlace[i])
		}
	}
	return ladders
}
