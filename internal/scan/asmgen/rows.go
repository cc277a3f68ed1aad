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
	// The first vector of sums stays in a register, and a mask picks its squared lanes.
	masks, first := build.GP64(), load(at(sums, 0))
	build.LEAQ(operand.NewDataAddr(operand.Symbol{Name: "·firstBytes"}, vector), masks)
	build.NEGQ(squared)
	isSquared := load(operand.Mem{Base: masks, Index: squared, Scale: 8})
	// The rows are seldom in a cache, and the work on each is too long for the processor to reach ahead by itself.
	ahead, lastCell := zero(), build.GP64()
	build.LEAQ(operand.Mem{Base: table, Index: width, Scale: 4, Disp: -4}, lastCell)
	while("fetch", ahead, count, func() {
		offset := build.GP64()
		build.MOVL(operand.Mem{Base: rows, Index: ahead, Scale: 8}, offset.As32())
		build.PREFETCHT0(operand.Mem{Base: table, Index: offset, Scale: 4})
		build.PREFETCHT0(operand.Mem{Base: lastCell, Index: offset, Scale: 4})
		build.INCQ(ahead)
	})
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

		product := func(cells operand.Mem, times reg.Register) reg.Register {
			v := build.YMM()
			build.VCVTPS2PD(cells, v)
			return apply(build.VMULPD, times, v)
		}
		mixed := build.YMM()
		build.VBLENDVPD(isSquared, apply(build.VMULPD, factor, factor), factor, mixed)
		build.VADDPD(product(at(cells, 0), mixed), first, first)

		lane := build.GP64()
		build.MOVQ(operand.U32(4), lane)
		while("lanes", lane, width, func() {
			sum := operand.Mem{Base: sums, Index: lane, Scale: 8}
			build.VMOVUPD(apply(build.VADDPD, sum, product(operand.Mem{Base: cells, Index: lane, Scale: 4}, factor)), sum)
			build.ADDQ(operand.Imm(4), lane)
		})
		build.INCQ(i)
	})
	build.VMOVUPD(first, at(sums, 0))
	leave()
}
