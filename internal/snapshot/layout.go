package snapshot

import (
	"reflect"
	"unsafe"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/expr"
)

// layout says how to copy values of one type, with all that they own. It follows from the type, so no field can be forgotten.
type layout struct {
	typ   reflect.Type
	size  uintptr
	parts []part
	// plain is whether it has no pointer of any sort, and owns whether it has any but shared ones.
	plain, owns, isValue bool
	// foreign is for an extension's data. Its slices and maps may be in other uses too, and so are replaced, never written into.
	foreign bool
	reserve reserve
}

// part is a stretch of a value's memory.
type part struct {
	kind         partKind
	offset, size uintptr
	// item is the layout of what a slice or an owned pointer leads to, or of a map's entries.
	item *layout
	// mapType is that of a map, and entries has scratch space for its entries.
	mapType reflect.Type
	entries []*entry
}

type partKind uint8

const (
	plainPart  partKind = iota // bytes with no pointer in them
	sharedPart                 // a pointer to what never changes: text, a table, a message, a node
	slicePart
	pointerPart // a pointer to what the value owns
	mapPart
)

// owned has the types that state points to and changes. Every other pointer is shared; internal/save/cover_test.go holds it to that.
var owned = map[reflect.Type]bool{reflect.TypeFor[ecs.Way](): true}

const word = unsafe.Sizeof(unsafe.Pointer(nil))

// layouts makes the layouts of one run, each once.
type layouts struct {
	byType  map[reflect.Type]*layout
	foreign bool
}

func (ls layouts) of(t reflect.Type) *layout {
	l := ls.byType[t]
	if l == nil {
		l = &layout{typ: t, size: t.Size(), plain: true, isValue: t == reflect.TypeFor[expr.Value](), foreign: ls.foreign}
		ls.byType[t] = l // before its parts, which may lead to it
		ls.describe(l, t, 0)
	}
	return l
}

// describe adds the parts of a value of type t that lies at an offset in l's type.
func (ls layouts) describe(l *layout, t reflect.Type, offset uintptr) {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			ls.describe(l, field.Type, offset+field.Offset)
		}
	case reflect.Array:
		for i := range t.Len() {
			ls.describe(l, t.Elem(), offset+uintptr(i)*t.Elem().Size())
		}
	case reflect.Slice:
		l.add(part{kind: slicePart, offset: offset, item: ls.of(t.Elem())})
	case reflect.Map:
		pair := reflect.StructOf([]reflect.StructField{{Name: "Key", Type: t.Key()}, {Name: "Value", Type: t.Elem()}})
		l.add(part{kind: mapPart, offset: offset, item: ls.of(pair), mapType: t})
	case reflect.Pointer, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if t.Kind() == reflect.Pointer && owned[t.Elem()] {
			l.add(part{kind: pointerPart, offset: offset, item: ls.of(t.Elem())})
		} else {
			l.add(part{kind: sharedPart, offset: offset})
		}
	case reflect.Interface:
		l.add(part{kind: sharedPart, offset: offset})
		l.add(part{kind: sharedPart, offset: offset + word})
	case reflect.String:
		l.add(part{kind: sharedPart, offset: offset})
		l.add(part{kind: plainPart, offset: offset + word, size: word})
	default:
		l.add(part{kind: plainPart, offset: offset, size: t.Size()})
	}
}

// add joins a plain part to a plain one before it, with the padding between them.
func (l *layout) add(p part) {
	l.plain, l.owns = l.plain && p.kind == plainPart, l.owns || p.kind >= slicePart
	if last := len(l.parts) - 1; last >= 0 && p.kind == plainPart && l.parts[last].kind == plainPart {
		l.parts[last].size = p.offset + p.size - l.parts[last].offset
	} else {
		l.parts = append(l.parts, p)
	}
}
