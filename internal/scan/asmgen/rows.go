package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func addRows() {
	kernel("addRowsAVX2", "func(sums []float64, squared int, table []float32, rows []uint64)")
	sums, width, squared := base("sums"), length("sums"), value("squared")
	table, last, rows, count := base("table"), length("table"), base("rows"), length("rows")
	build.SUBQ(width, last)
	i := zero()
	while("row", i, count, func() {
		row, cells := operand.Mem{Base: rows, Index: i, Scale: 8}, build.GP64()
		build.MOVL(row, cells.As32())
		build.CMPQ(cells, last)
		build.CMOVQHI(last, cells)
		build.LEAQ(operand.Mem{Base: table, Index: cells, Scale: 4}, cells)
		factor := build.YMM()
		build.VBROADCASTSS(row.Offset(4), factor.AsX())
		build.VCVTPS2PD(factor.AsX(), factor)

		lane := zero()
		addUpTo := func(label string, end, times reg.Register) {
			build.Label(label)
			sum, v := operand.Mem{Base: sums, Index: lane, Scale: 8}, build.YMM()
			build.VCVTPS2PD(operand.Mem{Base: cells, Index: lane, Scale: 4}, v)
			build.VMOVUPD(apply(build.VADDPD, sum, apply(build.VMULPD, times, v)), sum)
			build.ADDQ(operand.Imm(4), lane)
			build.CMPQ(lane, end)
			build.JB(operand.LabelRef(label))
		}
		addUpTo("squared", squared, apply(build.VMULPD, factor, factor))
		addUpTo("plain", width, factor)
		build.INCQ(i)
	})
	leave()
}
