package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// hasher holds what stays in registers from one hash to the next.
type hasher struct{ key, masksEnd, mixer, whole reg.Register }

func newHasher() hasher {
	h := hasher{load(at(value("k"), 0)), build.GP64(), build.GP64(), build.GP64()}
	build.LEAQ(operand.NewDataAddr(operand.Symbol{Name: "·firstBytes"}, vector), h.masksEnd)
	build.MOVQ(operand.U64(0x9E3779B97F4A7C15), h.mixer)
	build.MOVQ(operand.U32(vector), h.whole)
	return h
}

// hash returns the hash of size bytes, and spends both registers.
func (h hasher) hash(from, size reg.Register) reg.Register {
	hash, n, sum := build.GP64(), build.GP64(), build.GP64()
	build.MOVQ(size, hash)
	build.Label("vector")
	build.MOVQ(size, n)
	build.CMPQ(n, h.whole)
	build.CMOVQHI(h.whole, n)
	build.NEGQ(n)
	words := apply(build.VPADDD, h.key, and(operand.Mem{Base: h.masksEnd, Index: n, Scale: 1}, load(at(from, 0))))
	products := build.YMM()
	build.VPMULUDQ(apply(build.VPSRLQ, operand.Imm(32), words), words, products)
	low, high := products.AsX(), build.XMM()
	build.VEXTRACTI128(operand.Imm(1), products, high)
	build.VPADDQ(high, low, low)
	build.VPSHUFD(operand.Imm(0b1110), low, high)
	build.VPADDQ(high, low, low)
	build.VMOVQ(low, sum)
	build.ADDQ(sum, hash)
	build.MOVQ(hash, sum)
	build.SHRQ(operand.Imm(32), sum)
	build.XORQ(sum, hash)
	build.IMULQ(h.mixer, hash)
	build.ADDQ(h.whole, from)
	build.SUBQ(h.whole, size)
	build.JHI(operand.LabelRef("vector"))
	return hash
}

func hash() {
	kernel("hashAVX2", "func(k *uint32, b []byte) uint64")
	build.Store(newHasher().hash(base("b"), length("b")), build.ReturnIndex(0))
	leave()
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
		build.MOVQ(h.hash(start, end), operand.Mem{Base: hashes, Index: i, Scale: 8})
		build.INCQ(i)
	})
	leave()
}
