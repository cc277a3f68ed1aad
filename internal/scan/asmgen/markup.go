package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// index writes an index kernel. masks returns those of "<", ">" and the quote in a block, and write their places.
func index(name string, prepare func(quote reg.Register) (masks blockMasker, write placeWriter)) {
	kernel(name, "func(delimiters *uint32, chunk []byte, quote byte) int")
	first, chunk, size := value("delimiters"), base("chunk"), length("chunk")
	masks, write := prepare(build.Load(build.Param("quote"), build.GP32()))
	out := build.GP64()
	build.MOVQ(first, out)
	offset, open := zero(), zero() // open is all ones inside a tag

	while("block", offset, size, func() {
		here := operand.Mem{Base: chunk, Index: offset, Scale: 1}
		build.PREFETCHT0(here.Offset(markupChunk))
		less, greater, found := masks(here)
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
		write(found, offset, out)
		build.ADDQ(operand.Imm(block), offset)
	})
	build.SUBQ(first, out)
	build.SHRQ(operand.Imm(2), out)
	build.Store(out, build.ReturnIndex(0))
	leave()
}

type (
	blockMasker func(operand.Mem) (less, greater, quotes reg.GPVirtual)
	placeWriter func(found, origin reg.GPVirtual, out reg.Register)
)

func inEachByte(c reg.Register) reg.Register {
	v := build.YMM()
	build.VMOVD(c, v.AsX())
	build.VPBROADCASTB(v.AsX(), v)
	return v
}

func withAVX2(quote reg.Register) (blockMasker, placeWriter) {
	quotes := inEachByte(quote)
	masks := func(here operand.Mem) (_, _, _ reg.GPVirtual) {
		halves := [2]reg.Register{load(here), load(here.Offset(vector))}
		of := func(c operand.Op) reg.GPVirtual {
			return blockMask(halves, func(v reg.Register) reg.Register { return apply(build.VPCMPEQB, c, v) })
		}
		return of(each('<')), of(each('>')), of(quotes)
	}
	return masks, func(found, origin reg.GPVirtual, out reg.Register) {
		writePlaces(found, origin, out, 6, func(place reg.GPVirtual, to operand.Mem) { build.MOVL(place.As32(), to) })
	}
}

// withAVX512 has an instruction that turns a mask into places, which leaves a third of the work.
func withAVX512(quote reg.Register) (blockMasker, placeWriter) {
	counting := build.GLOBL("counting", attr.RODATA|attr.NOPTR)
	for offset := 0; offset < block; offset += 8 {
		build.DATA(offset, operand.U64(0x0706050403020100+uint64(offset)*0x0101010101010101))
	}
	places, less, greater, quotes := build.ZMM(), build.ZMM(), build.ZMM(), build.ZMM()
	build.VMOVDQU8(counting, places)
	build.VPBROADCASTB(each('<'), less)
	build.VPBROADCASTB(each('>'), greater)
	build.VPBROADCASTB(quote, quotes)
	masks := func(here operand.Mem) (_, _, _ reg.GPVirtual) {
		v := build.ZMM()
		build.VMOVDQU8(here, v)
		of := func(c reg.Register) reg.GPVirtual {
			k, mask := build.K(), build.GP64()
			build.VPCMPEQB(c, v, k)
			build.KMOVQ(k, mask)
			return mask
		}
		return of(less), of(greater), of(quotes)
	}
	return masks, func(found, origin reg.GPVirtual, out reg.Register) {
		k, packed, origins, wide, next := build.K(), build.ZMM(), build.ZMM(), build.ZMM(), build.GP64()
		build.KMOVQ(found, k)
		build.VPCOMPRESSB_Z(places, k, packed)
		build.VPBROADCASTD(origin.As32(), origins)
		build.POPCNTQ(found, next)
		build.LEAQ(operand.Mem{Base: out, Index: next, Scale: 4}, next)
		build.Label("batch")
		build.VPMOVZXBD(packed.AsX(), wide)
		build.VPADDD(origins, wide, wide)
		build.VMOVDQU32(wide, at(out, 0))
		build.VALIGND(operand.Imm(4), packed, packed, packed)
		build.ADDQ(operand.Imm(block), out)
		build.CMPQ(out, next)
		build.JB(operand.LabelRef("batch"))
		build.MOVQ(next, out)
	}
}

// The layout of scan.Tag, and of a known stretch after its hash.
const (
	tagSlot   = 4
	tagIsLast = 7
	tagEnd    = 8
	tagText   = 12
	tagValues = 24
	tagSize   = tagValues + 32*8
	maxTags   = 48
	knownBits = 11
)

func tags() {
	kernel("tagsAVX2", "func(tags, known *byte, k *uint32, chunk []byte, delimiters []uint32, first int) (n, next, stuck int)")
	h := newHasher()
	tag, known, chunk, delimiters, last := value("tags"), value("known"), base("chunk"), base("delimiters"), length("delimiters")
	next, k, n := value("first"), build.GP64(), zero()
	build.DECQ(last)
	delimiter := func(i int) operand.Mem { return operand.Mem{Base: delimiters, Index: k, Scale: 4, Disp: 4 * i} }
	ref := func(label string) operand.LabelRef { return operand.LabelRef(label) }

	// recall returns where the stretch at k is known, and leaves the place after it in end.
	end := build.GP64()
	recall := func(name string, startsTag bool) operand.Mem {
		build.CMPQ(k, last)
		build.JGE(ref("done"))
		from, size := build.GP64(), build.GP64()
		build.MOVL(delimiter(0), from.As32())
		build.MOVL(delimiter(1), end.As32())
		build.INCQ(end)
		build.MOVQ(end, size)
		build.SUBQ(from, size)
		build.ADDQ(chunk, from)
		build.PREFETCHT0(at(from, 2*markupChunk)) // here it overlaps with work, as it could not in the short loop of the index
		hash, entry := h.hash(name, from, size), build.GP64()
		if !startsTag {
			build.NOTQ(hash)
		}
		build.MOVQ(hash, entry)
		build.SHRQ(operand.Imm(64-knownBits+1), entry)
		build.SHLQ(operand.Imm(2), entry)
		found, second := operand.Mem{Base: known, Index: entry, Scale: 8}, build.GP64()
		build.LEAQ(at(entry, 2), second)
		build.CMPQ(hash, found)
		build.CMOVQNE(second, entry)
		build.CMPQ(hash, found)
		build.JNE(ref("done"))
		return found.Offset(8)
	}
	atTagEnd := func(jump func(operand.Op), label string) {
		build.CMPB(operand.Mem{Base: chunk, Index: end, Scale: 1, Disp: -1}, operand.Imm('>'))
		jump(ref(label))
	}

	build.JMP(ref("more"))
	build.Label("tag")
	build.MOVQ(next, k)
	stretch, slot, word := recall("head", true), build.GP64(), build.GP64()
	build.MOVQ(stretch, word)
	build.MOVQ(word, at(tag, 0))
	build.MOVBLZX(stretch.Offset(tagSlot), slot.As32())
	atTagEnd(build.JEQ, "closed")

	build.Label("value")
	span := operand.Mem{Base: tag, Index: slot, Scale: 8, Disp: tagValues}
	build.MOVQ(delimiter(1), word)
	build.INCQ(word)
	build.MOVQ(word, span)
	build.ADDQ(operand.Imm(2), k)
	stretch = recall("rest", false)
	build.MOVL(stretch, word.As32())
	build.TESTL(word.As32(), at(tag, 0))
	build.JNZ(ref("done"))
	build.ORL(word.As32(), at(tag, 0))
	build.MOVBLZX(stretch.Offset(tagSlot), slot.As32())
	atTagEnd(build.JNE, "value")

	build.Label("closed")
	after := operand.Mem{Base: chunk, Index: end, Scale: 1}
	printed := blockMask([2]reg.Register{load(after), load(after.Offset(vector))}, func(v reg.Register) reg.Register {
		return or(v, apply(build.VPCMPGTB, each(' '), v))
	})
	build.TZCNTQ(printed, printed)
	build.ADDQ(end, printed)
	build.MOVL(end.As32(), at(tag, tagEnd))
	build.MOVL(printed.As32(), at(tag, tagText))
	build.MOVL(delimiter(2), word.As32())
	build.MOVL(word.As32(), at(tag, tagText+4))
	build.LEAQ(at(k, 2), next)
	build.INCQ(n)
	build.CMPB(at(tag, tagIsLast), operand.Imm(0))
	build.JNE(ref("notStuck"))
	build.ADDQ(operand.U32(tagSize), tag)
	build.CMPQ(n, operand.Imm(maxTags))
	build.JEQ(ref("notStuck"))
	build.Label("more")
	build.CMPQ(next, last)
	build.JLE(ref("tag"))

	build.Label("notStuck")
	build.MOVQ(operand.I32(-1), k)
	build.Label("done")
	for i, result := range []reg.Register{n, next, k} {
		build.Store(result, build.ReturnIndex(i))
	}
	leave()
	h.finish()
}

func find() {
	kernel("findAVX2", "func(b []byte, c byte) int")
	b, size, wanted := base("b"), length("b"), inEachByte(build.Load(build.Param("c"), build.GP32()))
	offset := zero()
	var found reg.GPVirtual
	while("block", offset, size, func() {
		here := operand.Mem{Base: b, Index: offset, Scale: 1}
		build.PREFETCHT0(here.Offset(2 * markupChunk))
		halves := [2]reg.Register{apply(build.VPCMPEQB, here, wanted), apply(build.VPCMPEQB, here.Offset(vector), wanted)}
		found = blockMask(halves, func(v reg.Register) reg.Register { return v })
		build.JNZ(operand.LabelRef("found"))
		build.ADDQ(operand.Imm(block), offset)
	})
	build.JMP(operand.LabelRef("done"))
	build.Label("found")
	build.TZCNTQ(found, found)
	build.ADDQ(found, offset)
	build.Label("done")
	build.Store(offset, build.ReturnIndex(0))
	leave()
}
