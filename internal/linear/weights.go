package linear

import (
	"math/bits"
	"slices"

	"github.com/pageclass/pageclass/internal/scan"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/model"
)

// weights is the part of each feature in some heads that follow each other.
type weights struct {
	firstHead, heads int
	scales           int // as many as heads, or one that all share
	width            int // of a row
	entriesPerTerm   int

	// rowsOf has, for each term and each 32 zones, the row before the term's above a bit for each zone that has a row.
	// A term's rows follow each other in the order of their zones.
	rowsOf []uint64
	// table has a row for each feature, after one of zeros. A row has the square of each scale, and then each
	// head's scale times its weight. The row of a ladder's step includes the steps below.
	table []float32
}

const zonesPerEntry = 32

func (s *Schema) newWeights(firstHead, end int) weights {
	w := weights{firstHead: firstHead, heads: end - firstHead, scales: 1, entriesPerTerm: (len(s.Zones) + zonesPerEntry - 1) / zonesPerEntry}
	if firstHead == 0 {
		w.scales = w.heads
	}
	w.width = (w.scales + w.heads + scan.Lanes - 1) / scan.Lanes * scan.Lanes
	return w
}

// scaleOf returns the column of the scale of the nth head.
func (w *weights) scaleOf(n int) int { return min(n, w.scales-1) }

// rowIn returns the row for a zone from a term's entry, or that of zeros.
func rowIn(entry uint64, zone Zone) uint32 {
	zones := uint32(entry) << (^uint(zone) % zonesPerEntry) // this zone on top, the earlier ones below
	return (uint32(entry>>32) + uint32(bits.OnesCount32(zones))) & uint32(int32(zones)>>31)
}

func (w *weights) entry(zone Zone, id terms.ID) *uint64 {
	return &w.rowsOf[int(id)*w.entriesPerTerm+int(zone)/zonesPerEntry]
}

func (w *weights) row(zone Zone, id terms.ID) []float32 {
	return w.table[int(rowIn(*w.entry(zone, id), zone))*w.width:][:w.width]
}

// findRows sets each of rows to that of a count.
func (w *weights) findRows(rows []scan.WeightedRow, zone Zone, counts []terms.Count, values *Values) {
	rowsOf, stride, width := w.rowsOf[zone/zonesPerEntry:], w.entriesPerTerm, uint32(w.width)
	for i, c := range counts[:len(rows)] {
		rows[i] = scan.WeightedRow{Offset: rowIn(rowsOf[int(c.ID)*stride], zone) * width, Factor: values[min(c.N, MaxCount)]}
	}
}

type placedFeature struct {
	zone    Zone
	id      terms.ID
	weights []model.Weight
}

func (w *weights) fill(features []placedFeature, ladders []Ladder, termCount int) {
	features = slices.DeleteFunc(slices.Clone(features), func(f placedFeature) bool {
		return !slices.ContainsFunc(f.weights[w.firstHead:][:w.heads], func(w model.Weight) bool { return w.Scale != 0 })
	})
	w.rowsOf = make([]uint64, termCount*w.entriesPerTerm)
	giveRow := func(zone Zone, id terms.ID) { *w.entry(zone, id) |= 1 << (zone % zonesPerEntry) }
	for _, f := range features {
		giveRow(f.zone, f.id)
	}
	eachUpperStep(ladders, func(zone Zone, id terms.ID) {
		if *w.entry(zone, id-1)>>(zone%zonesPerEntry)&1 != 0 {
			giveRow(zone, id)
		}
	})
	rows := 0
	for i, zones := range w.rowsOf {
		w.rowsOf[i] |= uint64(rows) << 32
		rows += bits.OnesCount64(zones)
	}

	w.table = make([]float32, (1+rows)*w.width)
	for _, f := range features {
		row := w.row(f.zone, f.id)
		for n, weight := range f.weights[w.firstHead:][:w.heads] {
			row[w.scaleOf(n)], row[w.scales+n] = float32(weight.Scale*weight.Scale), float32(weight.Scale*weight.Value)
		}
	}
	eachUpperStep(ladders, func(zone Zone, id terms.ID) {
		row := w.row(zone, id)
		for i, below := range w.row(zone, id-1) {
			row[i] += below
		}
	})
}

// eachUpperStep calls f for each step but the first of each ladder, from the bottom up.
func eachUpperStep(ladders []Ladder, f func(Zone, terms.ID)) {
	first := terms.FirstReserved
	for _, ladder := range ladders {
		for step := 1; step < len(ladder.Steps); step++ {
			f(ladder.Zone, first+terms.ID(step))
		}
		first += terms.ID(len(ladder.Steps))
	}
}
