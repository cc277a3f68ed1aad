// Package scan holds the loops that touch every byte, word or weight of a page. Each is an AVX2
// kernel with a portable twin that gives the same result, so the logic above them is written once.
//
// The exported functions check their bounds, and are safe for any arguments. This is the only
// package that uses unsafe.
package scan

//go:generate go run -C asmgen . -out ../kernels_amd64.s -pkg scan

// Block is how many bytes one mask describes: bit i of a mask stands for byte i.
const Block = 64

// Padding is the spare capacity that a buffer needs after its last byte, since kernels read whole vectors.
const Padding = Block

// Engine names the code in use: "avx2" or "portable".
func Engine() string {
	if hasAVX2 {
		return "avx2"
	}
	return "portable"
}

// Blocks returns how many blocks cover n bytes.
func Blocks(n int) int { return (n + Block - 1) / Block }

// byteClasses puts each byte in up to four classes: class c is bit 16c of its entry. The nth table is shifted by n.
type byteClasses [4][256]uint64

func newByteClasses(classes ...func(byte) bool) *byteClasses {
	var t byteClasses
	for class, has := range classes {
		for c := range t[0] {
			if has(byte(c)) {
				t[0][c] |= 1 << (16 * class)
			}
			t[1][c], t[2][c], t[3][c] = t[0][c]<<1, t[0][c]<<2, t[0][c]<<3
		}
	}
	return &t
}

// masks returns a mask for each class, with no branch.
func (t *byteClasses) masks(block *[Block]byte) (_, _, _, _ uint64) {
	four := func(i int) uint64 { return t[0][block[i]] + t[1][block[i+1]] + t[2][block[i+2]] + t[3][block[i+3]] }
	// Each of these has 16 bits of each class.
	a := four(0) + four(4)<<4 + four(8)<<8 + four(12)<<12
	b := four(16) + four(20)<<4 + four(24)<<8 + four(28)<<12
	c := four(32) + four(36)<<4 + four(40)<<8 + four(44)<<12
	d := four(48) + four(52)<<4 + four(56)<<8 + four(60)<<12
	swap := func(x, y uint64, shift int, mask uint64) (_, _ uint64) {
		differ := (x>>shift ^ y) & mask
		return x ^ differ<<shift, y ^ differ
	}
	a, b = swap(a, b, 16, 0x0000FFFF0000FFFF)
	c, d = swap(c, d, 16, 0x0000FFFF0000FFFF)
	a, c = swap(a, c, 32, 0xFFFFFFFF)
	b, d = swap(b, d, 32, 0xFFFFFFFF)
	return a, b, c, d
}

// eachByte times a byte is that byte in each place of a word.
const eachByte = 0x0101010101010101

func between(low, high byte) func(byte) bool {
	return func(c byte) bool { return low <= c && c <= high }
}

func is(want byte) func(byte) bool { return between(want, want) }
