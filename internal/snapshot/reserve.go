package snapshot

import (
	"reflect"
	"unsafe"
)

// reserve is memory for values of one type. A rewind lends it to the slices that have too little of their own, such as those
// of NPCs who come back to life. The next rewind replaces all state, and so can take all of it back.
type reserve struct {
	// block's length is how much of it has been lent in this rewind.
	block slice
	// lent and lentBytes are where the block was when this rewind began.
	lent, lentBytes uintptr
}

// takeBack begins a rewind.
func (l *layout) takeBack() {
	r := &l.reserve
	r.block.len, r.lent, r.lentBytes = 0, uintptr(r.block.data), uintptr(r.block.cap)*l.size
}

// hasLent reports whether memory was lent by an earlier rewind, and so may not be used any more.
func (r *reserve) hasLent(at unsafe.Pointer) bool { return uintptr(at)-r.lent < r.lentBytes }

// resize gives a slice of the layout's type another length, in memory that it may use. The items that it gains own nothing.
func (l *layout) resize(s *slice, length int) {
	r := &l.reserve
	if r.hasLent(s.data) {
		*s = slice{}
	}
	if length > s.cap {
		if r.block.len+length > r.block.cap { // what has been lent of the old block is given away for good
			r.block = l.allocate(2 * (r.block.cap + length))
			r.block.len = 0
		}
		*s = slice{data: l.item(r.block.data, r.block.len), cap: length}
		r.block.len += length
	}
	for i := s.len; l.owns && i < length; i++ { // what lies there may be a stale copy of what another owns
		l.disown(l.item(s.data, i))
	}
	s.len = length
}

func (l *layout) allocate(length int) slice {
	return slice{reflect.MakeSlice(reflect.SliceOf(l.typ), length, length).UnsafePointer(), length, length}
}

// disown makes a value forget the memory that it points to.
func (l *layout) disown(value unsafe.Pointer) {
	for i := range l.parts {
		switch p := &l.parts[i]; p.kind {
		case slicePart:
			*(*slice)(unsafe.Add(value, p.offset)) = slice{}
		case pointerPart, mapPart:
			*(*unsafe.Pointer)(unsafe.Add(value, p.offset)) = nil
		}
	}
}
