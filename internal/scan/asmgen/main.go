// Command asmgen writes the AVX2 kernels of package scan. Each has a twin there, named Go in place of
// AVX2, which says what it computes, and a caller that checks its bounds.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat the constants of package scan, whose tests hold each kernel to its twin.
const (
	block       = 64
	markupChunk = 2 << 10
	vector      = 32
)

func main() {
	build.ConstraintExpr("!purego")
	index("indexAVX2", withAVX2)
	index("indexAVX512", withAVX512)
	tags()
	find()
	fold()
	identifier()
	places()
	hash()
	hashSpans()
	getAll()
	addRows()
	build.Generate()
}

// kernel starts a function. Its signature has plain types of the same layout as those that package scan declares.
func kernel(name, signature string) {
	build.TEXT(name, attr.NOSPLIT, signature)
}

func leave() {
	build.VZEROUPPER()
	build.RET()
}

func value(param string) reg.Register { return build.Load(build.Param(param), build.GP64()) }
func base(param string) reg.Register  { return build.Load(build.Param(param).Base(), build.GP64()) }
func length(param string) reg.Register {
	return build.Load(build.Param(param).Len(), build.GP64())
}

func at(pointer reg.Register, offset int) operand.Mem {
	return operand.Mem{Base: pointer, Disp: offset}
}

func zero() reg.GPVirtual {
	r := build.GP64()
	build.XORL(r.As32(), r.As32())
	return r
}

// while repeats body as long as counter is below limit.
func while(name string, counter, limit reg.Register, body func()) {
	build.JMP(operand.LabelRef(name + "Test"))
	build.Label(name)
	body()
	build.Label(name + "Test")
	build.CMPQ(counter, limit)
	build.JB(operand.LabelRef(name))
}

var constants = map[byte]operand.Mem{}

// each returns a vector in memory that has c in each byte.
func each(c byte) operand.Mem {
	if _, ok := constants[c]; !ok {
		constants[c] = build.GLOBL(fmt.Sprintf("each%02X", c), attr.RODATA|attr.NOPTR)
		for offset := 0; offset < vector; offset += 8 {
			build.DATA(offset, operand.U64(uint64(c)*0x0101010101010101))
		}
	}
	return constants[c]
}

func load(from operand.Mem) reg.Register {
	v := build.YMM()
	build.VMOVDQU(from, v)
	return v
}

// apply returns a new vector that is the result of an instruction of three operands.
func apply(instruction func(...operand.Op), a operand.Op, b reg.Register) reg.Register {
	v := build.YMM()
	instruction(a, b, v)
	return v
}

func apply3(instruction func(a, b, result operand.Op), a operand.Op, b reg.Register) reg.Register {
	return apply(func(ops ...operand.Op) { instruction(ops[0], ops[1], ops[2]) }, a, b)
}

func equal(v reg.Register, c byte) reg.Register     { return apply(build.VPCMPEQB, each(c), v) }
func and(a operand.Op, b reg.Register) reg.Register { return apply3(build.VPAND, a, b) }
func or(a operand.Op, b reg.Register) reg.Register  { return apply3(build.VPOR, a, b) }
func without(a, b reg.Register) reg.Register        { return apply3(build.VPANDN, a, b) }

// between moves the range to the top of the signed bytes, where one comparison finds it.
func between(v reg.Register, low, high byte) reg.Register {
	return apply(build.VPCMPGTB, each(0x7E-(high-low)), apply(build.VPADDB, each(0x7F-high), v))
}

func mask(v reg.Register) reg.GPVirtual {
	r := build.GP64()
	build.VPMOVMSKB(v, r.As32())
	return r
}

// blockMask returns the mask of a test over both halves of a block.
func blockMask(halves [2]reg.Register, test func(reg.Register) reg.Register) reg.GPVirtual {
	low, high := mask(test(halves[0])), mask(test(halves[1]))
	build.SHLQ(operand.Imm(vector), high)
	build.ORQ(high, low)
	return low
}

// writePlaces writes origin plus the place of each bit of found, four bytes apart, and moves out past them.
// It writes batch places whatever their number, so that its loop seldom has a branch to mispredict.
func writePlaces(found, origin reg.GPVirtual, out reg.Register, batch int, store func(place reg.GPVirtual, to operand.Mem)) {
	const stride = 4
	next := build.GP64()
	build.POPCNTQ(found, next)
	build.LEAQ(operand.Mem{Base: out, Index: next, Scale: stride}, next)
	build.Label("batch")
	for i := range batch {
		place := build.GP64()
		build.TZCNTQ(found, place)
		build.ADDL(origin.As32(), place.As32())
		store(place, at(out, i*stride))
		build.BLSRQ(found, found)
	}
	build.LEAQ(at(out, batch*stride), out)
	build.JNZ(operand.LabelRef("batch"))
	build.MOVQ(next, out)
}
