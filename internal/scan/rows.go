package scan

// Lanes is the multiple in which [AddRows] takes columns.
const Lanes = 4

// WeightedRow is a row of a table and what to multiply it by.
type WeightedRow struct {
	Offset uint32 // of its first cell
	Factor float32
}

// AddRows adds rows of a table, which is as wide as sums, to sums. The width is a multiple of [Lanes]. The first squared
// columns, at most Lanes, are multiplied by the square of the factor. A row past the end counts as the last.
func AddRows(sums []float64, squared int, table []float32, rows []WeightedRow) {
	if len(sums) == 0 || len(sums)%Lanes != 0 || uint(squared) > Lanes || len(table) < len(sums) {
		panic("scan: the table has the wrong shape")
	}
	if hasAVX2 {
		addRowsAVX2(sums, squared, table, rows)
	} else {
		addRowsGo(sums, squared, table, rows)
	}
}

func addRowsGo(sums []float64, squared int, table []float32, rows []WeightedRow) {
	last := uint(len(table) - len(sums))
	for _, row := range rows {
		cells, x := table[min(uint(row.Offset), last):][:len(sums)], float64(row.Factor)
		// The conversions keep a compiler from fusing the steps, which would round otherwise than the kernel.
		for i, cell := range cells[:squared] {
			sums[i] += float64(x * x * float64(cell))
		}
		for i := squared; i < len(cells); i++ {
			sums[i] += float64(x * float64(cells[i]))
		}
	}
}
