// Package prefetch asks the CPU to load memory that is about to be read. A read at random of more than the cache holds
// takes as long as a few hundred instructions, which can run in the meantime.
package prefetch

import "unsafe"

// Of starts to load the cache line that a value begins in. It changes nothing but the speed, and on some CPUs not even that.
func Of[T any](value *T) { line(unsafe.Pointer(value)) }
