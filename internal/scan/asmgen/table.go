package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const valueBits = 31

// getAll has no vectors. It is half as long as the compiler's loop, so twice as many look-ups are under way at once.
func getAll() {
	kernel("getAllAVX2", "func(values []uint32, hashes []uint64, pilots []uint16, slots []uint64)")
	values, count, hashes := base("values"), length("values"), base("hashes")
	pilots, buckets, slots, size := base("pilots"), length("pilots"), base("slots"), length("slots")
	scale := func(x reg.Register, size reg.Register) {
		build.SHRQ(operand.Imm(32), x)
		build.IMULQ(size, x)
		build.SHRQ(operand.Imm(32), x)
	}
	i, none, highest := zero(), zero(), build.GP64()
	build.MOVQ(operand.U32(1<<valueBits-1), highest)
	while("hash", i, count, func() {
		hash, x := build.GP64(), build.GP64()
		build.MOVQ(operand.Mem{Base: hashes, Index: i, Scale: 8}, hash)
		build.MOVQ(hash, x)
		scale(x, buckets)
		build.MOVWQZX(operand.Mem{Base: pilots, Index: x, Scale: 2}, x)
		build.XORQ(hash, x)
		build.IMULQ(mixer, x)
		scale(x, size)
		build.SHLQ(operand.Imm(valueBits), hash)
		build.XORQ(operand.Mem{Base: slots, Index: x, Scale: 8}, hash)
		build.CMPQ(hash, highest)
		build.CMOVQHI(none, hash)
		build.MOVL(hash.As32(), operand.Mem{Base: values, Index: i, Scale: 4})
		build.INCQ(i)
	})
	build.RET()
}
