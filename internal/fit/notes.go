package fit

import (
	"slices"
	"sync"
)

// notes are what trainings had to say that stopped none of them.
type notes struct {
	mutex sync.Mutex
	said  []string
}

func (n *notes) add(note string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.said = append(n.said, note)
}

// Notes returns, once each, what the trainings so far had to say, such as that the solver stopped at its limit.
func (d *dataset) Notes() []string {
	d.notes.mutex.Lock()
	defer d.notes.mutex.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(d.notes.said)))
}
