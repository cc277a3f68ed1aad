//go:build !amd64 || purego

package scan

const hasAVX2, hasAVX512 = false, false

// The kernels are never called here. These stand in for them so that their callers compile.

func tagsAVX2(*[maxTags]Tag, *[1 << knownBits]knownStretch, *Key, []byte, []uint32, int) (_, _, _ int) {
	panic("no AVX2")
}

func indexAVX2(*[MarkupChunk + indexSlack]uint32, []byte, byte) int   { panic("no AVX2") }
func indexAVX512(*[MarkupChunk + indexSlack]uint32, []byte, byte) int { panic("no AVX2") }
func foldAVX2([]TextMasks, []byte, []byte)                            { panic("no AVX2") }
func identifierAVX2(_, _ *[Block]byte) (_, _, _ uint64)               { panic("no AVX2") }
func placesAVX2([]uint16, []uint64)                                   { panic("no AVX2") }
func hashAVX2(*Key, []byte) uint64                                    { panic("no AVX2") }
func hashSpansAVX2(*Key, []uint64, []byte, []uint16)                  { panic("no AVX2") }
func addRowsAVX2([]float64, int, []float32, []WeightedRow)            { panic("no AVX2") }
func findAVX2([]byte, byte) int                                       { panic("no AVX2") }
func getAllAVX2([]uint32, []uint64, []uint16, []uint64)               { panic("no AVX2") }
