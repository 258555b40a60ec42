package vm

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// maxPooledNumbers is how many numbers can be in use before [State.Number] allocates again.
const maxPooledNumbers = 1 << 14

// Number returns n as a Lua value. Converting it with lua.LNumber allocates; once the state is frozen, this takes it from a pool.
func (s *State) Number(n float64) lua.LValue {
	if !s.frozen {
		return lua.LNumber(n)
	}
	if len(s.numbers) == cap(s.numbers) { // values still point into the old pool, so it is not copied
		s.numbers = make([]float64, 0, min(2*cap(s.numbers)+32, maxPooledNumbers))
	}
	s.numbers = append(s.numbers, n)
	// An interface is a type and a pointer. gopher-lua makes the results of its arithmetic in the same way.
	value := lua.LValue(lua.LNumber(0))
	(*[2]unsafe.Pointer)(unsafe.Pointer(&value))[1] = unsafe.Pointer(&s.numbers[len(s.numbers)-1])
	return value
}

// ReleaseNumbers lets [State.Number] reuse its pool. No value that was made since the state was frozen may be used afterwards.
func (s *State) ReleaseNumbers() { s.numbers = s.numbers[:0] }
