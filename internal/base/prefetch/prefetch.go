// Package prefetch asks the CPU to load memory that is about to be read. A read at random of more than the cache holds
// takes as long as a few hundred instructions, which can run in the meantime.
package prefetch

import "unsafe"

// Of starts to load a value. It changes nothing but the speed, and on some CPUs not even that.
func Of[T any](value *T) { lines(unsafe.Pointer(value), unsafe.Sizeof(*value)) }

// All is [Of] for the items of a slice.
func All[T any](items []T) {
	if len(items) > 0 {
		lines(unsafe.Pointer(&items[0]), uintptr(len(items))*unsafe.Sizeof(items[0]))
	}
}
