package vm

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm/bytecode"
)

// frame is a Lua function in the middle of an instruction. The zero value stands for none.
type frame struct {
	state *State
	debug *lua.Debug
	fn    *lua.LFunction
	pc    int
}

// frame returns the innermost Lua frame at or above a level of the stack, and its level.
func (s *State) frame(level int) (frame, int) {
	for ; level <= deepestCalls; level++ {
		debug, ok := s.L.GetStack(level)
		if !ok {
			break
		}
		value, _ := s.L.GetInfo("fl", debug, lua.LNil)
		if fn := value.(*lua.LFunction); !fn.IsG {
			return frame{s, debug, fn, debug.CurrentLine}, level
		}
	}
	return frame{}, level
}

func (f frame) pos() problem.Pos {
	if f.fn == nil {
		return problem.Pos{}
	}
	info := bytecode.Of(f.fn.Proto)
	return problem.Pos{File: info.File, Line: info.Lines[f.pc]}
}

func (f frame) instruction() bytecode.Instruction { return bytecode.Instruction(f.fn.Proto.Code[f.pc]) }

// argument returns the register or constant that an argument of the instruction stands for.
func (f frame) argument(argument int) lua.LValue {
	if index, ok := bytecode.Constant(argument); ok {
		return f.fn.Proto.Constants[index]
	}
	if _, value := f.state.L.GetLocal(f.debug, argument+1); value != nil {
		return value
	}
	return lua.LNil
}

// name returns what the source calls an operand of the instruction, or nil.
func (f frame) name(operand int) *bytecode.Name {
	if f.fn == nil {
		return nil
	}
	if names := bytecode.Of(f.fn.Proto).Operands[f.pc]; operand < len(names) {
		return names[operand]
	}
	return nil
}

// value looks a name up without running anything. It gives nil where it cannot tell.
func (f frame) value(name *bytecode.Name) lua.LValue {
	switch {
	case name == nil:
		return lua.LNil
	case name.Kind == bytecode.Local:
		return unwrap(name, f.argument(name.Register))
	case name.Kind == bytecode.Upvalue:
		value, _ := Upvalue(f.fn, name.Text)
		return value
	case name.Kind == bytecode.Global:
		return Global(f.fn, name.Text)
	}
	return peek(f.value(name.Owner), name.Text)
}

// Ancestry returns the tables in which a field of value is looked for: itself, its __index, and so on.
func Ancestry(value lua.LValue) []*lua.LTable {
	var tables []*lua.LTable
	for range lua.MaxTableGetLoop {
		if table, ok := value.(*lua.LTable); ok {
			tables = append(tables, table)
		}
		if value = metamethod(value, "__index"); value == lua.LNil {
			break
		}
	}
	return tables
}

// peek reads a field without calling any __index function.
func peek(object lua.LValue, key string) lua.LValue {
	for _, table := range Ancestry(object) {
		if value := table.RawGetString(key); value != lua.LNil {
			return value
		}
	}
	return lua.LNil
}

// metamethod returns a field of the metatable of a table or userdata, or nil.
func metamethod(value lua.LValue, event string) lua.LValue {
	var metatable lua.LValue
	switch value := value.(type) {
	case *lua.LTable:
		metatable = Metatable(value)
	case *lua.LUserData:
		metatable = value.Metatable
	}
	if table, ok := metatable.(*lua.LTable); ok {
		return table.RawGetString(event)
	}
	return lua.LNil
}
