// Package slab allocates many small things at a time, such as a short list for each NPC. They also lie side by side then.
// A block is freed only when nothing in it is in use, so blocks are small.
package slab

import (
	"slices"
	"unsafe"
)

const blockBytes = 8 << 10

// Slab cuts slices from blocks. The zero value is ready. It is for one goroutine at a time.
type Slab[T any] struct{ rest []T }

// New returns a pointer to a zero value.
func (s *Slab[T]) New() *T { return &s.Grow(nil, 1)[:1][0] }

// Grow is [slices.Grow]. The room that it adds is zero.
func (s *Slab[T]) Grow(list []T, more int) []T {
	if cap(list)-len(list) >= more {
		return list
	}
	var item T
	room, block := max(len(list)+more, 2*cap(list)), blockBytes/int(unsafe.Sizeof(item))
	if room > block/4 {
		return slices.Grow(list, room-len(list))
	}
	if len(s.rest) < room {
		s.rest = make([]T, block)
	}
	list, s.rest = append(s.rest[:0:room], list...), s.rest[room:]
	return list
}

// Append is append.
func (s *Slab[T]) Append(list []T, items ...T) []T { return append(s.Grow(list, len(items)), items...) }

// Resized returns a list with another length, in its own memory if that has room. The items that it gains are not cleared.
func Resized[T any](list []T, length int) []T {
	return slices.Grow(list, max(length-len(list), 0))[:length]
}
