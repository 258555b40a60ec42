package vm

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// thrown is an error that pcall can catch. Any other error that a call panics with passes through pcall.
type thrown struct {
	value lua.LValue // what pcall returns
	// report is what the user is told. It may be nil within a pcall.
	report *problem.Problem
}

func (t *thrown) Error() string { return lua.LVAsString(t.value) }

// Catchable returns p as an error that pcall can catch, for a Go function to panic with.
func Catchable(p *problem.Problem) error { return &thrown{lua.LString(p.Error()), p} }

// Catching reports whether a pcall would catch an error that is raised now.
func (s *State) Catching() bool { return s.catching }

// Raise raises a Lua error at [State.Caller], which pcall can catch. It does not return.
func (s *State) Raise(format string, args ...any) {
	panic(Catchable(s.Caller().Errorf(format, args...)))
}

// Abort ends the running call with an error at [State.Caller], whatever pcall it is in. It is for limits.
func (s *State) Abort(format string, args ...any) {
	panic(s.Caller().PassedLimit(fmt.Sprintf(format, args...)))
}

// throw is error(value, level).
func (s *State) throw(value lua.LValue, level int) {
	at := s.posAtLevel(level)
	t := &thrown{value: value}
	if text, ok := s.toText(value); ok && at.Line > 0 {
		t.value = lua.LString(fmt.Sprintf("%s: %s", at, text))
	}
	if !s.catching {
		if at.Line == 0 {
			at = s.Caller()
		}
		t.report = at.Errorf("%s", s.show(value))
	}
	panic(t)
}

// posAtLevel returns the line at a level of the stack as Lua counts them, or nothing if that is no Lua function.
func (s *State) posAtLevel(level int) problem.Pos {
	for actual := 1; level > 0; actual++ {
		debug, ok := s.L.GetStack(actual)
		if !ok {
			break
		}
		value, _ := s.L.GetInfo("fl", debug, lua.LNil)
		fn := value.(*lua.LFunction)
		if fn.Env == nil && fn != guard { // a native, which Lua would have no frame for
			continue
		}
		if level--; level == 0 && !fn.IsG {
			return frame{s, debug, fn, debug.CurrentLine}.pos()
		}
	}
	return problem.Pos{}
}

// guard and tryGuard call their first argument, and explain a failure while the Lua stack still shows where
// it was. PCall, which alone can unwind that stack, would turn the failure into text.
var guard, tryGuard *lua.LFunction

func init() {
	call := func(s *State) int {
		defer func() {
			if cause := recover(); cause != nil {
				s.failure = s.explain(cause)
				panic(&lua.ApiError{Object: lua.LNil, StackTrace: "not wanted"})
			}
		}()
		if fn := s.L.Get(1); s.catching && fn.Type() != lua.LTFunction && metamethod(fn, "__call") == lua.LNil {
			panic(&thrown{value: lua.LString(frame{}.blame("call", 0, fn))})
		}
		s.L.Call(s.L.GetTop()-1, lua.MultRet)
		return s.L.GetTop()
	}
	guard, tryGuard = native(call), native(call)
}

// protect calls the guard that is on the stack below a function and its arguments.
func (s *State) protect(arguments, results int, catching bool) error {
	outer := s.catching
	s.catching = catching
	err := s.L.PCall(arguments+1, results, nil)
	s.catching = outer
	if err == nil {
		return nil
	}
	failure := s.failure
	s.failure = nil
	if failure == nil { // there was no room to call the guard itself
		return s.Caller().PassedLimit(tooDeep)
	}
	return failure
}

// catchCost is the instructions charged for unwinding the stack.
const catchCost = 200

// try calls the function at the bottom of the stack with all above it, and leaves its results in their place.
// It returns the error, or nil if there was none.
func (s *State) try() lua.LValue {
	s.Charge(CallCost+s.L.GetTop()/4, 0)
	s.L.Insert(tryGuard, 1)
	err := s.protect(s.L.GetTop()-2, lua.MultRet, true)
	if err == nil {
		return nil
	}
	t, ok := errors.AsType[*thrown](err)
	if !ok {
		panic(err)
	}
	text, _ := t.value.(lua.LString)
	s.Charge(catchCost+textSteps(text), textBytes+len(text))
	return t.value
}

func basePCall(s *State) int {
	s.L.CheckAny(1)
	if failure := s.try(); failure != nil {
		return s.returns(lua.LFalse, failure)
	}
	return s.succeed()
}

func (s *State) succeed() int {
	s.L.Insert(lua.LTrue, 1)
	return s.L.GetTop()
}

// maxHandlings is how often xpcall hands its handler the handler's own error.
const maxHandlings = 200

func baseXPCall(s *State) int {
	handler := s.L.CheckAny(2)
	s.L.SetTop(1)
	failure := s.try()
	switch {
	case failure == nil:
		return s.succeed()
	case handler == lua.LNil: // as debug.traceback is here
		return s.returns(lua.LFalse, failure)
	}
	for i := 0; i < maxHandlings && handler.Type() == lua.LTFunction; i++ {
		s.L.SetTop(0)
		s.returns(handler, failure)
		if failure = s.try(); failure == nil {
			return s.returns(lua.LFalse, s.L.Get(1))
		}
	}
	return s.returns(lua.LFalse, lua.LString("error in error handling"))
}

func baseAssert(s *State) int {
	switch {
	case lua.LVAsBool(s.L.CheckAny(1)):
	case s.L.Get(2) == lua.LNil:
		s.throw(lua.LString("assertion failed!"), 1)
	default:
		s.throw(s.L.Get(2), 1)
	}
	return s.L.GetTop()
}
