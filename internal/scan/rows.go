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
	for lane := 0; lane < len(sums); lane += Lanes {
		var power [Lanes]int // of the factor, less one
		for i := lane; i < squared; i++ {
			power[i] = 1
		}
		sum := (*[Lanes]float64)(sums[lane:])
		a, b, c, d := sum[0], sum[1], sum[2], sum[3]
		for _, row := range rows {
			cells, x := (*[Lanes]float32)(table[min(uint(row.Offset), last)+uint(lane):]), float64(row.Factor)
			factors := [2]float64{x, x * x}
			// The conversions keep a compiler from fusing the steps, which would round otherwise than the kernel.
			a, b = a+float64(factors[power[0]&1]*float64(cells[0])), b+float64(factors[power[1]&1]*float64(cells[1]))
			c, d = c+float64(factors[power[2]&1]*float64(cells[2])), d+float64(factors[power[3]&1]*float64(cells[3]))
		}
		*sum = [Lanes]float64{a, b, c, d}
	}
}
