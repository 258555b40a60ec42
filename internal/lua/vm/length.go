package vm

import (
	"math/bits"

	lua "github.com/yuin/gopher-lua"
)

// layout follows how Lua 5.1 would divide a table between its array and its hash part, because that decides
// the length of a table with gaps. It has no bearing on where the entries really are.
//
// It is exact until a key is removed from the hash part: Lua then reuses the slot or not, as keys happen to collide.
type layout struct {
	array, hash int // their sizes
	total       int // keys of every type
	inHash      int
	// indices counts the list indices by the power of two that they round up to.
	indices [27]int32
}

const layoutBytes = 160

// layoutOf returns a table's layout. One is made only when it is needed: until then a table is as a
// constructor that lists its contents leaves it or, if it has gaps, as a rehash does.
func (s *State) layoutOf(table *lua.LTable) *layout {
	l := s.layouts[table]
	if l == nil {
		l = s.loadedLayouts[table]
	}
	if l == nil {
		if l = s.newLayout(table, table.Len()); HasProxy(table) {
			l.rehash()
		}
	}
	return l
}

// newLayout gives a table an array of that size, and a hash part with room for its other keys.
func (s *State) newLayout(table *lua.LTable, array int) *layout {
	l := &layout{array: array}
	for key, _ := table.Next(lua.LNil); key != lua.LNil; key, _ = table.Next(key) {
		index, _ := listIndex(key)
		l.count(index, 1)
	}
	s.Charge(l.total+s.order.removed[table], layoutBytes)
	l.hash = powerOfTwo(l.inHash)
	if s.layouts == nil {
		s.layouts = map[*lua.LTable]*layout{}
	}
	s.layouts[table] = l
	return l
}

// count notes that a key has come (1) or gone (-1). index is 0 for a key that is no list index.
func (l *layout) count(index, change int) {
	l.total += change
	if index > 0 {
		l.indices[bits.Len(uint(index-1))] += int32(change)
	}
	if index == 0 || index > l.array {
		l.inHash += change
	}
}

// write notes a write to a key, given whether it had a value and whether it has one now. As in Lua,
// writing nil to a new key makes room for it too.
func (l *layout) write(index int, had, has bool) {
	if !had {
		if l.count(index, 1); l.inHash > l.hash {
			l.rehash()
		}
	}
	if !has {
		l.count(index, -1)
	}
}

// rehash gives the array the largest power of two of which more than half is in use.
func (l *layout) rehash() {
	l.array, l.inHash = 0, l.total
	used := 0
	for power, count := range l.indices {
		if used += int(count); count > 0 && used > 1<<power/2 {
			l.array, l.inHash = 1<<power, l.total-used
		}
	}
	l.hash = powerOfTwo(l.inHash)
}

// powerOfTwo rounds up, but leaves 0.
func powerOfTwo(n int) int {
	if n == 0 {
		return 0
	}
	return 1 << bits.Len(uint(n-1))
}

// roundedSize rounds up to four significant bits, as Lua does with the sizes in a constructor.
func roundedSize(n int) int {
	step := 1 << max(bits.Len(uint(n))-4, 0)
	return (n + step - 1) / step * step
}

// length is "#". Of the places where a value is followed by nil, it finds the one that Lua 5.1's search does.
func (s *State) length(table *lua.LTable) int {
	if !HasProxy(table) {
		return table.Len()
	}
	present := func(index int) bool {
		s.Charge(1, 0)
		return rawGetInt(table, index) != lua.LNil
	}
	low, high := 0, s.layoutOf(table).array
	if high == 0 || present(high) {
		for low, high = high, high+1; present(high); low, high = high, 2*high {
			if high >= 1<<30 { // Lua gives up doubling here, and counts from 1
				for low = 0; present(low + 1); {
					low++
				}
				return low
			}
		}
	}
	for high-low > 1 {
		if middle := low + (high-low)/2; present(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
