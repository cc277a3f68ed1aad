package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func index() {
	kernel("indexAVX2", "func(m *byte, chunk []byte) int")
	m, chunk, size := value("m"), base("chunk"), length("chunk")
	out, printed := build.GP64(), build.GP64()
	build.MOVQ(m, out)
	build.LEAQ(at(m, 2*2*markupChunk), printed)
	offset, open := zero(), zero() // open is all ones inside a tag

	while("block", offset, size, func() {
		here := operand.Mem{Base: chunk, Index: offset, Scale: 1}
		halves := [2]reg.Register{load(here), load(here.Offset(vector))}
		for i, half := range halves {
			build.MOVL(mask(between(half, '!', 0xFF)).As32(), at(printed, 4*i))
		}
		build.ADDQ(operand.Imm(8), printed)
		of := func(c byte) reg.GPVirtual {
			return blockMask(halves, func(v reg.Register) reg.Register { return equal(v, c) })
		}
		less, greater, found := of('<'), of('>'), of('"')

		inTag := build.GP64()
		build.ORQ(greater, found)
		build.NOTQ(greater)
		build.MOVQ(greater, inTag)
		build.NEGQ(open)
		build.ADCQ(less, inTag)
		build.SBBQ(open, open)
		build.XORQ(greater, inTag)
		build.ANDQ(inTag, found)
		build.ORQ(less, found)
		writePlaces(found, offset, out, 2, 8)
		build.ADDQ(operand.Imm(block), offset)
	})
	build.SUBQ(m, out)
	build.SHRQ(operand.Imm(1), out)
	build.Store(out, build.ReturnIndex(0))
	leave()
}
