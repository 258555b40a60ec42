package snapshot

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"unsafe"

	"github.com/terrarium/terrarium/systems/expr"
)

// buffer holds copied memory. Pointers are kept apart from the bytes, where the garbage collector finds them.
// Writing appends to its slices. Reading cuts from the front of a copy of them.
type buffer struct {
	bytes    []byte
	values   []expr.Value
	pointers []unsafe.Pointer
}

// slice is how Go lays out a slice.
type slice struct {
	data     unsafe.Pointer
	len, cap int
}

func (b *buffer) reset() {
	b.bytes, b.values, b.pointers = b.bytes[:0], b.values[:0], b.pointers[:0]
}

func (b *buffer) size() int {
	return len(b.bytes) + len(b.values)*int(unsafe.Sizeof(expr.Value{})) + len(b.pointers)*int(word)
}

func (b *buffer) writeCount(n int) { b.bytes = binary.NativeEndian.AppendUint32(b.bytes, uint32(n)) }

func (b *buffer) readCount() int {
	n := binary.NativeEndian.Uint32(b.bytes)
	b.bytes = b.bytes[4:]
	return int(n)
}

func memory(at unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(at), size) }

func (l *layout) item(first unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(i)*l.size)
}

// write appends so many values, which lie side by side.
func (b *buffer) write(l *layout, first unsafe.Pointer, count int) {
	switch {
	case l.plain:
		b.bytes = append(b.bytes, memory(first, uintptr(count)*l.size)...)
		return
	case l.isValue:
		b.values = append(b.values, unsafe.Slice((*expr.Value)(first), count)...)
		return
	}
	for i := range count {
		value := l.item(first, i)
		for j := range l.parts {
			p := &l.parts[j]
			switch at := unsafe.Add(value, p.offset); p.kind {
			case plainPart:
				b.bytes = append(b.bytes, memory(at, p.size)...)
			case sharedPart:
				b.pointers = append(b.pointers, *(*unsafe.Pointer)(at))
			case slicePart:
				s := (*slice)(at)
				if b.writeCount(s.len); s.len > 0 {
					b.write(p.item, s.data, s.len)
				}
			case pointerPart:
				if to := *(*unsafe.Pointer)(at); to == nil {
					b.writeCount(0)
				} else {
					b.writeCount(1)
					b.write(p.item, to, 1)
				}
			case mapPart:
				b.writeMap(p, at)
			}
		}
	}
}

// read undoes write, into values that are in use. It keeps their memory wherever that is large enough.
func (b *buffer) read(l *layout, first unsafe.Pointer, count int) {
	switch {
	case l.plain:
		b.bytes = b.bytes[copy(memory(first, uintptr(count)*l.size), b.bytes):]
		return
	case l.isValue:
		b.values = b.values[copy(unsafe.Slice((*expr.Value)(first), count), b.values):]
		return
	}
	for i := range count {
		value := l.item(first, i)
		for j := range l.parts {
			p := &l.parts[j]
			switch at := unsafe.Add(value, p.offset); p.kind {
			case plainPart:
				b.bytes = b.bytes[copy(memory(at, p.size), b.bytes):]
			case sharedPart:
				*(*unsafe.Pointer)(at), b.pointers = b.pointers[0], b.pointers[1:]
			case slicePart:
				s, length := (*slice)(at), b.readCount()
				if l.foreign {
					b.readForeign(p.item, s, length)
					continue
				}
				if length != s.len || p.item.reserve.hasLent(s.data) {
					p.item.resize(s, length)
				}
				if length > 0 {
					b.read(p.item, s.data, length)
				}
			case pointerPart:
				b.readPointer(p.item, (*unsafe.Pointer)(at))
			case mapPart:
				b.readMap(p, at)
			}
		}
	}
}

func (b *buffer) readForeign(item *layout, s *slice, length int) {
	size := uintptr(length) * item.size
	switch {
	case length == 0:
		s.len, s.cap = 0, 0
	case item.plain && length == s.len && bytes.Equal(memory(s.data, size), b.bytes[:size]):
		b.bytes = b.bytes[size:]
	default:
		*s = item.allocate(length)
		b.read(item, s.data, length)
	}
}

func (b *buffer) readPointer(item *layout, to *unsafe.Pointer) {
	switch {
	case b.readCount() == 0:
		*to = nil
		return
	case *to == nil || item.reserve.hasLent(*to):
		var one slice
		item.resize(&one, 1)
		*to = one.data
	}
	b.read(item, *to, 1)
}

// entry is a key and a value side by side, to be moved in and out of a map without allocating.
type entry struct {
	at         unsafe.Pointer
	key, value reflect.Value
	iterator   reflect.MapIter
}

// withEntry lends scratch space, which f must leave owning nothing. A map may hold another of its own type.
func (p *part) withEntry(f func(e *entry)) {
	var e *entry
	if last := len(p.entries) - 1; last >= 0 {
		e, p.entries = p.entries[last], p.entries[:last]
	} else {
		pair := reflect.New(p.item.typ)
		e = &entry{at: pair.UnsafePointer(), key: pair.Elem().Field(0), value: pair.Elem().Field(1)}
	}
	f(e)
	p.entries = append(p.entries, e)
}

func (b *buffer) writeMap(p *part, at unsafe.Pointer) {
	m := reflect.NewAt(p.mapType, at).Elem()
	if m.IsNil() {
		b.writeCount(0)
	} else if b.writeCount(1 + m.Len()); m.Len() > 0 {
		p.withEntry(func(e *entry) {
			for e.iterator.Reset(m); e.iterator.Next(); {
				e.key.SetIterKey(&e.iterator)
				e.value.SetIterValue(&e.iterator)
				b.write(p.item, e.at, 1)
			}
			p.item.disown(e.at)
		})
	}
}

func (b *buffer) readMap(p *part, at unsafe.Pointer) {
	m, length := reflect.NewAt(p.mapType, at).Elem(), b.readCount()-1
	switch {
	case length < 0:
		m.SetZero()
	case m.IsNil() || p.item.foreign:
		m.Set(reflect.MakeMapWithSize(p.mapType, length))
	default:
		m.Clear()
	}
	p.withEntry(func(e *entry) {
		for range length {
			b.read(p.item, e.at, 1)
			m.SetMapIndex(e.key, e.value)
			p.item.disown(e.at)
		}
	})
}
