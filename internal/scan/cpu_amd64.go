//go:build !purego

package scan

import "golang.org/x/sys/cpu"

var (
	hasAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT
	hasAVX512 = hasAVX2 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2
)

//go:noescape
func indexAVX2(delimiters *[MarkupChunk + indexSlack]uint32, chunk []byte, quote byte) int

//go:noescape
func indexAVX512(delimiters *[MarkupChunk + indexSlack]uint32, chunk []byte, quote byte) int

//go:noescape
func tagsAVX2(tags *[maxTags]Tag, known *[1 << knownBits]knownStretch, k *Key, chunk []byte, delimiters []uint32, first int) (n, next, stuck int)

//go:noescape
func foldAVX2(masks []TextMasks, folded, text []byte)

//go:noescape
func identifierAVX2(folded, block *[Block]byte) (lower, upper, coded uint64)

//go:noescape
func placesAVX2(places []uint16, masks []uint64)

//go:noescape
func hashAVX2(k *Key, b []byte) uint64

//go:noescape
func hashSpansAVX2(k *Key, hashes []uint64, b []byte, bounds []uint16)

//go:noescape
func addRowsAVX2(sums []float64, squared int, table []float32, rows []WeightedRow)

//go:noescape
func findAVX2(b []byte, c byte) int

//go:noescape
func getAllAVX2(values []uint32, hashes []uint64, pilots []uint16, slots []uint64)
