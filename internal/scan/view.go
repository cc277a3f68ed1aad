package scan

import (
	"encoding/binary"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// Number is a type that any bits are a value of.
type Number interface {
	~uint16 | ~uint32 | ~uint64 | ~float32
}

// View returns the little-endian numbers in b, which must never change. Where the machine
// can read them as they lie it makes no copy, so an embedded table costs nothing until it is used.
func View[T Number](b []byte) []T {
	size := unsafe.Sizeof(T(0))
	n, start := len(b)/int(size), unsafe.Pointer(unsafe.SliceData(b))
	if !cpu.IsBigEndian && uintptr(start)%size == 0 {
		return unsafe.Slice((*T)(start), n) // within b, as n*size <= len(b)
	}
	numbers := make([]T, n)
	_, _ = binary.Decode(b, binary.LittleEndian, numbers) // b is long enough
	return numbers
}

// Text returns b, which must never change, as a string with no copy.
func Text(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) } // exactly b
