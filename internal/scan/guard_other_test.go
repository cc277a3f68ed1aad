//go:build !unix

package scan

import "testing"

// guarded has no guard page on this system.
func guarded[T plain](_ *testing.T, n int) []T { return make([]T, n) }
