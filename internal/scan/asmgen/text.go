package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// russianPair tests pairs of bytes. Of the capitals, early are А to П, and late are Р to Я, whose lower case has another lead byte.
func russianPair(lead, trail reg.Register) (letter, early, late reg.Register) {
	first := equal(lead, 0xD0)
	hardSign := equal(trail, 0xAA)
	early, late = and(first, between(trail, 0x90, 0x9F)), without(and(first, between(trail, 0xA0, 0xAF)), hardSign)
	small := or(and(first, between(trail, 0xB0, 0xBF)), without(and(equal(lead, 0xD1), between(trail, 0x80, 0x8F)), equal(trail, 0x8A)))
	return or(small, or(early, late)), early, late
}

func fold() {
	kernel("foldAVX2", "func(masks []uint64, folded, text []byte)")
	masks, folded, size, text := base("masks"), base("folded"), length("folded"), base("text")
	offset := zero()
	const fields = 5
	while("block", offset, size, func() {
		for half := range 2 {
			store := func(field int, v reg.Register) { build.MOVL(mask(v).As32(), at(masks, 8*field+4*half)) }
			from := operand.Mem{Base: text, Index: offset, Scale: 1, Disp: half * vector}
			before, this, after := load(from), load(from.Offset(1)), load(from.Offset(2))

			latin := between(or(each(0x20), this), 'a', 'z')
			store(0, latin)
			isLead, _, lateLead := russianPair(this, after)
			isTrail, earlyTrail, lateTrail := russianPair(before, this)
			russian := or(isLead, isTrail)
			store(1, russian)
			store(4, without(this, russian))
			lower := apply(build.VPSUBB, lateLead, or(and(each(0x20), latin), this))
			lower = apply3(build.VPXOR, and(each(0x20), or(earlyTrail, lateTrail)), lower)
			build.VMOVDQU(lower, operand.Mem{Base: folded, Index: offset, Scale: 1, Disp: half * vector})

			point := equal(this, '.')
			inNumber := and(or(point, equal(this, ',')), and(between(before, '0', '9'), between(after, '0', '9')))
			store(2, or(inNumber, between(this, '0', '9')))
			store(3, or(or(without(point, inNumber), equal(this, '!')), or(equal(this, '?'), equal(this, '$'))))
		}
		build.ADDQ(operand.Imm(8*fields), masks)
		build.ADDQ(operand.Imm(block), offset)
	})
	leave()
}

func identifier() {
	kernel("identifierAVX2", "func(folded, block *[64]byte) (lower, upper, coded uint64)")
	folded, from := value("folded"), value("block")
	halves := [2]reg.Register{load(at(from, 0)), load(at(from, vector))}
	upper := func(v reg.Register) reg.Register { return between(v, 'A', 'Z') }
	for i, half := range halves {
		build.VMOVDQU(or(and(each(0x20), upper(half)), half), at(folded, i*vector))
	}
	for i, test := range []func(reg.Register) reg.Register{
		func(v reg.Register) reg.Register { return between(v, 'a', 'z') },
		upper,
		func(v reg.Register) reg.Register { return or(v, or(equal(v, '&'), equal(v, '\r'))) },
	} {
		build.Store(blockMask(halves, test), build.ReturnIndex(i))
	}
	leave()
}

func places() {
	kernel("placesAVX2", "func(places []uint16, masks []uint64)")
	out, masks, size := base("places"), base("masks"), length("masks")
	build.SHLQ(operand.Imm(6), size)
	offset := zero()
	while("block", offset, size, func() {
		found := build.GP64()
		build.MOVQ(at(masks, 0), found)
		writePlaces(found, offset, out, 16, func(place reg.GPVirtual, to operand.Mem) { build.MOVW(place.As16(), to) })
		build.ADDQ(operand.Imm(8), masks)
		build.ADDQ(operand.Imm(block), offset)
	})
	build.RET()
}
