//go:build !purego

package prefetch

import "unsafe"

//go:noescape
func lines(address unsafe.Pointer, bytes uintptr)
