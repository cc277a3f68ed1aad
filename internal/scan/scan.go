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

// byteClasses puts each byte in up to four classes: class c is bit 16c of its entry.
type byteClasses [256]uint64

func newByteClasses(classes ...func(byte) bool) *byteClasses {
	var table byteClasses
	for class, has := range classes {
		for c := range table {
			if has(byte(c)) {
				table[c] |= 1 << (16 * class)
			}
		}
	}
	return &table
}

// masks returns a mask for each class, with no branch.
func (t *byteClasses) masks(block *[Block]byte) (a, b, c, d uint64) {
	for i := 0; i < Block; i += 16 {
		s := (*[16]byte)(block[i:])
		all := t[s[0]] + t[s[1]]<<1 + t[s[2]]<<2 + t[s[3]]<<3 +
			(t[s[4]]+t[s[5]]<<1+t[s[6]]<<2+t[s[7]]<<3)<<4 +
			(t[s[8]]+t[s[9]]<<1+t[s[10]]<<2+t[s[11]]<<3)<<8 +
			(t[s[12]]+t[s[13]]<<1+t[s[14]]<<2+t[s[15]]<<3)<<12
		a, b, c, d = a>>16|all<<48, b>>16|all>>16<<48, c>>16|all>>32<<48, d>>16|all>>48<<48
	}
	return a, b, c, d
}

func between(low, high byte) func(byte) bool {
	return func(c byte) bool { return low <= c && c <= high }
}

func is(want byte) func(byte) bool { return between(want, want) }
