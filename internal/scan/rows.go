package scan

// Lanes is the multiple in which [AddRows] takes columns.
const Lanes = 4

// WeightedRow is a row of a table and what to multiply it by.
type WeightedRow struct {
	Offset uint32 // of its first cell
	Factor float32
}

// AddRows adds rows of a table, which is as wide as sums, to sums. Their first squared columns are multiplied
// by the square of the factor. Both widths are multiples of [Lanes]. A row past the end counts as the last.
func AddRows(sums []float64, squared int, table []float32, rows []WeightedRow) {
	if len(sums)%Lanes != 0 || squared%Lanes != 0 || squared < Lanes || squared >= len(sums) || len(table) < len(sums) {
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
	for lane := 0; lane < len(sums); lane += Lanes {
		out := (*[Lanes]float64)(sums[lane:])
		a, b, c, d := out[0], out[1], out[2], out[3]
		for _, row := range rows {
			cells, x := (*[Lanes]float32)(table[min(uint(row.Offset), last)+uint(lane):]), float64(row.Factor)
			if lane < squared {
				x *= x
			}
			// The conversions keep a compiler from fusing the steps, which would round otherwise than the kernel.
			a, b = a+float64(x*float64(cells[0])), b+float64(x*float64(cells[1]))
			c, d = c+float64(x*float64(cells[2])), d+float64(x*float64(cells[3]))
		}
		*out = [Lanes]float64{a, b, c, d}
	}
}
