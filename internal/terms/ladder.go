package terms

import (
	"math/bits"
	"strconv"
)

// Ladder turns a number into features: it is the terms "name>=1", "name>=2",
// "name>=4" and so on, so that a linear model can give the number any shape of effect.
type Ladder []Token

// Ladder returns the first steps of the ladder with the given name.
func (d *Dictionary) Ladder(name string, steps int) Ladder {
	var buf [64]byte
	prefix := append(append(buf[:0], name...), ">="...)
	ladder := make(Ladder, steps)
	for i := range ladder {
		ladder[i].ID = d.Find(strconv.AppendInt(prefix, 1<<i, 10))
	}
	return ladder
}

// AddLadder counts each step that n reaches.
func (b *Bag) AddLadder(zone Zone, ladder Ladder, n int) {
	b.AddAll(zone, ladder[:min(bits.Len(uint(n)), len(ladder))])
}
