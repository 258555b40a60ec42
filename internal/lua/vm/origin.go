package vm

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm/bytecode"
)

// origin is what is known of a table that was made during load.
type origin struct {
	constructor *bytecode.Constructor // nil if Go made it
	assigned    map[lua.LValue]problem.Pos
	library     string          // its name, if it is one
	builtin     map[string]bool // the names that a library came with; nil if none may be added
	isGlobals   bool
}

// Where returns the position of the constructor that made a table during load, or else the zero position.
func (s *State) Where(table *lua.LTable) problem.Pos {
	if o := s.origins[table]; o != nil && o.constructor != nil {
		return problem.Pos{File: o.constructor.File, Line: o.constructor.Line}
	}
	return problem.Pos{}
}

// WhereKey returns where a field or list item of a table was given its value during load, in the
// constructor or afterwards. Failing that, it returns [State.Where].
func (s *State) WhereKey(table *lua.LTable, key lua.LValue) problem.Pos {
	at := s.Where(table)
	if o := s.origins[table]; o != nil {
		if assigned, ok := o.assigned[key]; ok {
			return assigned
		}
		if o.constructor != nil && o.constructor.Lines[key] != 0 {
			at.Line = o.constructor.Lines[key]
		}
	}
	return at
}

// maxNoted bounds the positions kept for one table: a larger one is data, not a definition.
const maxNoted = 1000

func (s *State) note(o *origin, key lua.LValue, at func() problem.Pos) {
	if len(o.assigned) == maxNoted {
		return
	}
	if o.assigned == nil {
		s.Charge(0, hashBytes)
		o.assigned = map[lua.LValue]problem.Pos{}
	}
	s.Charge(CallCost, 0)
	o.assigned[key] = at()
}

// Freeze ends loading. From then on, a script that writes to a global, or to a local or table that
// was made during load, fails. Nothing that a call leaves in the Lua heap can then reach the next one.
func (s *State) Freeze() {
	var pending []*lua.LTable
	reach := func(value lua.LValue) {
		if table, ok := value.(*lua.LTable); ok && s.origins[table] == nil {
			s.origins[table] = &origin{}
			pending = append(pending, table)
		}
	}
	// Constructors have recorded their tables. That leaves cells, and tables that Go made.
	for table := range s.origins {
		pending = append(pending, table)
	}
	reach(s.L.G.Global)
	for _, closure := range s.closures {
		for _, upvalue := range closure.Upvalues {
			reach(upvalue.Value())
		}
	}
	for len(pending) > 0 {
		table := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		reach(Metatable(table))
		table.ForEach(func(key, value lua.LValue) {
			reach(key)
			reach(value)
		})
	}
	if !s.frozen {
		s.loadedLayouts, s.layouts, s.proxies = s.layouts, nil, nil
	}
	s.frozen, s.closures = true, nil
	s.order.freeze()
}

const useVars = "keep what must be remembered in the NPC's vars"

// checkWritable ends the call if a script may not change table. It returns the table's origin, if any.
func (s *State) checkWritable(table *lua.LTable, key lua.LValue) *origin {
	o := s.origins[table]
	switch {
	case o == nil:
	case o.library != "" && (key == lua.LNil || o.builtin == nil || o.builtin[lua.LVAsString(key)]):
		s.Raise("the library %q is shared by all scripts, so what it came with cannot be changed; use a local or another name", o.library)
	case !s.frozen:
	case o.isGlobals && key.Type() == lua.LTString:
		s.Raise(`the global %.60q cannot be set once the script has loaded; write "local" before it, or %s`, string(key.(lua.LString)), useVars)
	case o.library != "":
		s.Raise("the library %q cannot be changed once the script has loaded; %s", o.library, useVars)
	case o.constructor != nil:
		s.Raise("the table made at %s cannot be changed once the script has loaded; %s", s.Where(table), useVars)
	default:
		s.Raise("this table cannot be changed once the script has loaded; %s", useVars)
	}
	return o
}

// setCell assigns to a local of an enclosing function. One from load may be given the value that it has,
// as libraries do when they work out a setting anew at each call.
func setCell(s *State) int {
	cell := s.L.Get(1).(*lua.LTable)
	if s.origins[cell] != nil {
		if cell.RawGetInt(1) == s.L.Get(2) {
			return 0
		}
		f, _ := s.frame(0)
		s.Raise("the local %q was made while the script loaded and cannot be set afterwards; %s", f.name(0).Text, useVars)
	}
	cell.RawSetInt(1, s.L.Get(2))
	return 0
}

func closureMade(s *State) int {
	closure := s.L.Get(1).(*lua.LFunction)
	s.Charge(CallCost*(1+len(closure.Upvalues)), closureBytes+len(closure.Upvalues)*upvalueBytes)
	if !s.frozen {
		s.closures = append(s.closures, closure)
	}
	return 0
}
