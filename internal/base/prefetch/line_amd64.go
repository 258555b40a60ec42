//go:build !purego

package prefetch

import "unsafe"

//go:noescape
func line(address unsafe.Pointer)
