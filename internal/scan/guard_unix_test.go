//go:build unix

package scan

import (
	"os"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// guarded returns n zero values that end where a page starts that can be neither read nor written.
func guarded[T plain](t *testing.T, n int) []T {
	t.Helper()
	var zero T
	page, size := os.Getpagesize(), n*int(unsafe.Sizeof(zero))
	end := (size + page - 1) / page * page
	memory, err := unix.Mmap(-1, 0, end+page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, unix.Munmap(memory)) })
	require.NoError(t, unix.Mprotect(memory[end:], unix.PROT_NONE))
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[end-size])), n) // the size bytes before the guard
}
