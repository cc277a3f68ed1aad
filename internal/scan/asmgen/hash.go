package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// hasher holds what stays in registers from one hash to the next.
type hasher struct {
	key, masksEnd reg.Register
	outOfLine     []func()
}

var mixer operand.Mem

func newHasher() *hasher {
	if mixer.Symbol.Name == "" {
		mixer = build.ConstData("mixer", operand.U64(0x9E3779B97F4A7C15))
	}
	h := &hasher{key: load(at(value("k"), 0)), masksEnd: build.GP64()}
	build.LEAQ(operand.NewDataAddr(operand.Symbol{Name: "·firstBytes"}, vector), h.masksEnd)
	return h
}

// hash returns the hash of size bytes, and spends both registers.
func (h *hasher) hash(name string, from, size reg.Register) reg.Register {
	hash := build.GP64()
	mixIn := func(v reg.Register) {
		words, products, sum := apply(build.VPADDD, h.key, v), build.YMM(), build.GP64()
		build.VPMULUDQ(apply(build.VPSRLQ, operand.Imm(32), words), words, products)
		low, high := products.AsX(), build.XMM()
		build.VEXTRACTI128(operand.Imm(1), products, high)
		build.VPADDQ(high, low, low)
		build.VPSHUFD(operand.Imm(0b1110), low, high)
		build.VPADDQ(high, low, low)
		build.VMOVQ(low, sum)
		build.ADDQ(sum, hash)
		build.IMULQ(mixer, hash)
	}
	build.MOVQ(size, hash)
	build.Label(name + "Next")
	build.CMPQ(size, operand.Imm(vector))
	build.JHI(operand.LabelRef(name + "Long"))
	build.NEGQ(size)
	mixIn(and(operand.Mem{Base: h.masksEnd, Index: size, Scale: 1}, load(at(from, 0))))
	h.outOfLine = append(h.outOfLine, func() {
		build.Label(name + "Long")
		mixIn(load(at(from, 0)))
		build.ADDQ(operand.Imm(vector), from)
		build.SUBQ(operand.Imm(vector), size)
		build.JMP(operand.LabelRef(name + "Next"))
	})
	return hash
}

// finish writes the code for long input, after the function's return.
func (h *hasher) finish() {
	for _, write := range h.outOfLine {
		write()
	}
}

func hash() {
	kernel("hashAVX2", "func(k *uint32, b []byte) uint64")
	h := newHasher()
	build.Store(h.hash("bytes", base("b"), length("b")), build.ReturnIndex(0))
	leave()
	h.finish()
}

func hashSpans() {
	kernel("hashSpansAVX2", "func(k *uint32, hashes []uint64, b []byte, bounds []uint16)")
	h := newHasher()
	hashes, count, b, limit, bounds := base("hashes"), length("hashes"), base("b"), length("b"), base("bounds")
	i := zero()
	while("span", i, count, func() {
		start, end := build.GP64(), build.GP64()
		span := operand.Mem{Base: bounds, Index: i, Scale: 4}
		build.MOVWQZX(span, start)
		build.MOVWQZX(span.Offset(2), end)
		build.CMPQ(end, limit)
		build.CMOVQHI(limit, end)
		build.CMPQ(start, end)
		build.CMOVQHI(end, start)
		build.SUBQ(start, end)
		build.ADDQ(b, start)
		build.MOVQ(h.hash("bytes", start, end), operand.Mem{Base: hashes, Index: i, Scale: 8})
		build.INCQ(i)
	})
	leave()
	h.finish()
}
