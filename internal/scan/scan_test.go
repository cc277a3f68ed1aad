package scan

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fuzzKernel runs check on seeds and on fuzzed data. Every buffer that a check gives a kernel comes from
// guarded, so a kernel that passes the end of one faults.
func fuzzKernel(f *testing.F, check func(t *testing.T, data []byte)) {
	f.Helper()
	f.Add([]byte{})
	f.Add([]byte(strings.Repeat(`<a href="x>y" id=b>"Цена": 1,200.5 $? Ёж ЪъЯя, É!</A> <<>> addToCart&`+"\r\n", 40)))
	f.Add([]byte(strings.Repeat("<", MarkupChunk)))
	f.Add([]byte(strings.Repeat(`<a><i>  <b a="" long-name-of-an-attribute-with-a-value="1">`+strings.Repeat(" ", 70), 20)))
	f.Add([]byte(strings.Repeat("<a>", MarkupChunk)))
	random := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []string{"<>\" a", "<>'\" a", "\xD0\xD1\x80\x8A\x8F\x90\x9F\xA0\xAA\xAF\xB0\xBF", "09.,aZ@[`{", ""} {
		data := make([]byte, 3000+len(alphabet)+1)
		for i := range data {
			if data[i] = byte(random.Uint32()); alphabet != "" {
				data[i] = alphabet[random.IntN(len(alphabet))]
			}
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { check(t, data[:min(len(data), 1<<15)]) })
}

// guardedCopy returns data with spare capacity, and then the guard page.
func guardedCopy[T plain](t *testing.T, data []T, spare int) []T {
	t.Helper()
	return append(guarded[T](t, len(data)+spare)[:0], data...)
}

func numbers[T Number](data []byte) []T {
	out := make([]T, len(data)/binary.Size(T(0)))
	_, _ = binary.Decode(data, binary.LittleEndian, out)
	return out
}

func quoteFor(data []byte) byte { return `"'`[len(data)%2] }

func indexed(t *testing.T, data []byte) *Markup {
	t.Helper()
	m := &Markup{}
	m.Index(guardedCopy(t, data[:min(len(data), MarkupChunk)&^(Block-1)], Padding), quoteFor(data) == '\'')
	return m
}

func FuzzIndex(f *testing.F) {
	fuzzKernel(f, func(t *testing.T, data []byte) {
		t.Helper()
		m, want, inTag := indexed(t, data), []uint32{}, false
		for i, c := range m.chunk {
			if c == '<' || inTag && (c == '>' || c == quoteFor(data)) {
				want, inTag = append(want, uint32(i)), c != '>'
			}
		}
		require.Equal(t, want, m.Delimiters())
		out := (*[MarkupChunk + indexSlack]uint32)(guarded[uint32](t, MarkupChunk+indexSlack))
		require.Equal(t, want, out[:indexGo(out, m.chunk, quoteFor(data))])
		if hasAVX2 {
			require.Equal(t, want, out[:indexAVX2(out, guardedCopy(t, m.chunk, 0), quoteFor(data))])
		}
		if hasAVX512 {
			require.Equal(t, want, out[:indexAVX512(out, guardedCopy(t, m.chunk, 0), quoteFor(data))])
		}
	})
}

func FuzzTags(f *testing.F) {
	fuzzKernel(f, func(t *testing.T, data []byte) {
		t.Helper()
		m := indexed(t, data)
		for k := range m.size - 1 { // most stretches are known, and mean something arbitrary
			stretch := m.StretchAt(k)
			if c := stretch[len(stretch)/2]; c%16 != 0 {
				m.Learn(k, stretch[0] == '<', Stretch{Attrs: 1 << (c % Slots) &^ 1, Slot: c, Element: c, Flags: ^c, IsLast: c%16 == 3})
			}
		}
		for first := 0; first <= m.size; first += 1 + first/8 {
			clear(m.tags[:])
			wantSize, wantNext, wantStuck := m.tagsGo(first)
			want := slices.Clone(m.tags[:wantSize])
			clear(m.tags[:])
			got, next, stuck := m.Tags(first)
			require.Equal(t, [3]int{wantSize, wantNext, wantStuck}, [3]int{len(got), next, stuck})
			require.True(t, slices.Equal(want, got))
		}
	})
}

func FuzzFind(f *testing.F) {
	fuzzKernel(f, func(t *testing.T, data []byte) {
		t.Helper()
		b := guardedCopy(t, data, Padding)
		for c := range 256 {
			rest := b[min(c, len(b)):]
			require.Equal(t, findGo(rest, byte(c)), Find(rest, byte(c)))
		}
	})
}

func FuzzFold(f *testing.F) {
	fuzzKernel(f, func(t *testing.T, data []byte) {
		t.Helper()
		blocks := len(data) / Block
		text := guardedCopy(t, append(data, ' ', ' ')[:blocks*Block+2], 0)
		masks, folded := guarded[TextMasks](t, blocks), guarded[byte](t, blocks*Block)
		wantMasks, wantFolded := make([]TextMasks, blocks), make([]byte, blocks*Block)
		Fold(masks, folded, text)
		foldGo(wantMasks, wantFolded, text)
		require.Equal(t, wantMasks, masks)
		require.Equal(t, wantFolded, folded)
	})
}

func TestFold(t *testing.T) {
	text, folded, masks := make([]byte, Block+2), make([]byte, Block), make([]TextMasks, 1)
	copy(text, " Ab Яр 1,5. $Ъ")
	Fold(masks, folded, text)
	assert.Equal(t, "ab яр 1,5. $Ъ", strings.TrimRight(string(folded), "\x00"))
	assert.Equal(t, TextMasks{Latin: 0b11, Russian: 0b1111 << 3, Number: 0b111 << 8, Sign: 0b101 << 11, Other: 0b11 << 14}, masks[0])
}

func FuzzIdentifier(f *testing.F) {
	fuzzKernel(f, func(t *testing.T, data []byte) {
		t.Helper()
		block, folded := (*[Block]byte)(guarded[byte](t, Block)), (*[Block]byte)(guarded[byte](t, Block))
		for ; len(data) > 0; data = data[copy(block[:], data):] {
			var wantFolded [Block]byte
			var want, got [3]uint64
			want[0], want[1], want[2] = identifierGo(&wantFolded, block)
			got[0], got[1], got[2] = Identifier(folded, block)
			require.Equal(t, want, got)
			require.Equal(t, wantFolded, *folded)
		}
	})
}

func FuzzSpans(f *testing.F) {
	fuzzKernel(f, func(t *testing.T, data []byte) {
		t.Helper()
		masks := guardedCopy(t, numbers[uint64](data[:min(len(data), 1<<12)]), 0)
		want := []uint16{}
		for place := range len(masks) * Block {
			if masks[place/Block]>>(place%Block)&1 != 0 {
				want = append(want, uint16(place), uint16(place))
			}
		}
		require.Equal(t, want, Spans(guarded[uint16](t, len(want)+SpanSlack), masks, masks))
		twin := make([]uint16, len(want)+1)
		placesGo(twin, masks)
		placesGo(twin[1:], masks)
		require.Equal(t, want, twin[:len(want)])
	})
}

func FuzzHash(f *testing.F) {
	fuzzKernel(f, func(t *testing.T, data []byte) {
		t.Helper()
		key, b, bounds := Key{1, 2, 3, math.MaxUint32, 5, 6, 7, 1 << 31}, guardedCopy(t, data, hashBlock), numbers[uint16](data)
		for i := range bounds {
			bounds[i] %= uint16(len(data) + 40) // some lie past the end, and half end before they start
		}
		bounds = guardedCopy(t, bounds, 0)
		got, want := guarded[uint64](t, len(bounds)/2), make([]uint64, len(bounds)/2)
		key.HashSpans(got, b, bounds)
		hashSpansGo(&key, want, b, bounds)
		require.Equal(t, want, got)
		for n := range min(len(b), 70) {
			require.Equal(t, hashGo(&key, b[len(b)-n:]), key.Hash(b[len(b)-n:]))
		}
	})
}

func TestHashSeesExactlyItsBytes(t *testing.T) {
	key, b, seen := RandomKey(), make([]byte, 200), map[uint64]bool{}
	for n := range 100 {
		hash := key.Hash(b[:n])
		require.False(t, seen[hash], "length %d", n)
		seen[hash], b[n] = true, 1
		require.Equal(t, hash, key.Hash(b[:n]))
		changed := key.Hash(b[:n+1])
		b[n] = 0
		require.NotEqual(t, changed, key.Hash(b[:n+1]))
	}
}

func FuzzGetAll(f *testing.F) {
	fuzzKernel(f, func(t *testing.T, data []byte) {
		t.Helper()
		hashes := guardedCopy(t, numbers[uint64](data), 0)
		table := Table{guardedCopy(t, append(numbers[uint16](data), 0), 0), guarded[uint64](t, 1+len(hashes))}
		for i, hash := range hashes[:len(hashes)/2] {
			*table.Slot(hash, table.Pilots[table.Bucket(hash)]) = hash<<ValueBits | uint64(i)
		}
		got, want := guarded[uint32](t, len(hashes)), make([]uint32, len(hashes))
		table.GetAll(got, hashes)
		table.getAllGo(want, hashes)
		require.Equal(t, want, got)
	})
}

func FuzzAddRows(f *testing.F) {
	fuzzKernel(f, func(t *testing.T, data []byte) {
		t.Helper()
		width, squared := (1+len(data)%3)*Lanes, len(data)%(Lanes+1)
		table, rows := guarded[float32](t, width+len(data)), guarded[WeightedRow](t, len(data))
		for i, c := range data {
			table[i], rows[i] = float32(int8(c))/7, WeightedRow{Offset: uint32(c) * uint32(i), Factor: float32(c) / 3}
		}
		got, want := guarded[float64](t, width), make([]float64, width)
		AddRows(got, squared, table, rows)
		addRowsGo(want, squared, table, rows)
		require.Equal(t, want, got)
	})
}

func TestAddRows(t *testing.T) {
	sums := make([]float64, 2*Lanes)
	AddRows(sums, Lanes, []float32{1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1}, []WeightedRow{{0, 3}, {8, 2}, {99, 1}})
	assert.Equal(t, []float64{9, 5, 0, 0, 3, 0, 0, 3}, sums)
}

func TestViewAtAnyAlignment(t *testing.T) {
	b := []byte{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}
	for i := range b {
		assert.Equal(t, numbers[uint32](b[i:]), View[uint32](b[i:]))
	}
}

// plain is the types that kernels take, none of which holds a pointer.
type plain interface {
	byte | uint16 | uint32 | uint64 | float32 | float64 | TextMasks | WeightedRow
}
