package vm

import (
	"cmp"
	"context"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// Options configures a [State]. The zero value is usable.
type Options struct {
	// Instructions is the most that one call or one script's load may run. Library functions are
	// charged by the work they do. The default is [DefaultInstructions].
	Instructions int64
	// Memory is the most bytes that one call may allocate, and also all loads together, by a count that is
	// the same on every machine. The default is [DefaultMemory].
	Memory int64
	// Require finds a module. file is a slash-separated path, such as "lib/combat.lua", that stays inside
	// the folder of script, which is the file of the chunk given to [State.Run].
	Require func(script, file string) (*Chunk, error)
	// Random supplies math.random with numbers that are at least 0 and less than 1.
	Random func() float64
	// Print receives each line that a script prints.
	Print func(at problem.Pos, text string)
}

// State runs Lua for one goroutine at a time.
type State struct {
	// L is for making values and for use inside Go functions. What L.SetGlobal sets, every script can read
	// and none can change. Its debug functions, L.Where among them, do not give lines; use [State.Caller].
	L *lua.LState

	options Options
	budget  budget
	depth   int   // of calls in progress
	failure error // on its way from guard to Call

	frozen   bool
	origins  map[*lua.LTable]*origin // every table made during load
	closures []*lua.LFunction        // made during load, until Freeze
	modules  modules
	order    order
}

// New returns a state that has the standard library and no scripts.
func New(options Options) *State {
	options.Instructions = cmp.Or(options.Instructions, DefaultInstructions)
	options.Memory = cmp.Or(options.Memory, DefaultMemory)
	s := &State{options: options, origins: map[*lua.LTable]*origin{}}
	s.L = lua.NewState(lua.Options{
		SkipOpenLibs:     true,
		CallStackSize:    deepestCalls,
		RegistrySize:     256,
		RegistryGrowStep: 2048,
		RegistryMaxSize:  mostStackValues,
	})
	s.L.SetContext(&meter{context.Background(), s})
	s.openLibraries()
	return s
}

// native makes a Lua function that finds its state when it is called, so that states can share it.
func native(fn func(*State) int) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: func(L *lua.LState) int { return fn(L.Context().(*meter).state) }}
}

// Run runs a script with globals of its own, and returns its first result. Use it before [State.Freeze].
// Errors are as for [State.Call].
func (s *State) Run(chunk *Chunk) (lua.LValue, error) {
	outer := s.modules.script
	s.modules.script = chunk.File()
	defer func() { s.modules.script = outer }()
	return s.Call(s.instantiate(chunk))
}

func (s *State) instantiate(chunk *Chunk) *lua.LFunction {
	inherit := s.L.CreateTable(0, 2)
	inherit.RawSetString("__index", s.L.G.Global)
	inherit.RawSetString("__metatable", lua.LFalse)
	globals := s.L.CreateTable(0, 1)
	globals.Metatable = inherit
	globals.RawSetString("_G", globals)
	s.origins[globals] = &origin{isGlobals: true}

	upvalue := &lua.Upvalue{}
	upvalue.SetValue(globals)
	return &lua.LFunction{Env: globals, Proto: chunk.proto, Upvalues: []*lua.Upvalue{upvalue}}
}

// Call calls fn and returns its first result. A Go function may use it to call back into Lua, under
// the budget of the outermost call.
//
// If a Go function panics with an error, Call returns that error. Any other failure is a
// *problem.Problem at the innermost line of Lua. The state remains usable.
func (s *State) Call(fn lua.LValue, args ...lua.LValue) (lua.LValue, error) {
	if s.depth == 0 {
		s.refill()
		if s.frozen && s.order.used {
			s.order.reset()
		}
	}
	L := s.L
	L.Push(guard)
	L.Push(fn)
	for _, arg := range args {
		L.Push(arg)
	}
	s.depth++
	err := L.PCall(len(args)+1, 1, nil)
	s.depth--
	if err != nil {
		return lua.LNil, s.takeFailure()
	}
	result := L.Get(-1)
	L.Pop(1)
	return result, nil
}

// guard calls its first argument, and explains a failure while the Lua stack still shows where it was.
// PCall, which alone can unwind that stack, would turn the failure into text.
var guard = native(func(s *State) int {
	defer func() {
		if cause := recover(); cause != nil {
			s.failure = s.explain(cause)
			panic(&lua.ApiError{Object: lua.LNil, StackTrace: "not wanted"})
		}
	}()
	s.L.Call(s.L.GetTop()-1, 1)
	return 1
})

func (s *State) takeFailure() error {
	failure := s.failure
	s.failure = nil
	if failure == nil { // there was no room to call guard itself
		return s.Caller().Errorf("%s", tooDeep)
	}
	return failure
}

// call calls fn from a Go function, and lets a failure pass through.
func (s *State) call(fn lua.LValue, args ...lua.LValue) lua.LValue {
	s.Charge(callCost, 0)
	s.L.Push(fn)
	for _, arg := range args {
		s.L.Push(arg)
	}
	s.L.Call(len(args), 1)
	result := s.L.Get(-1)
	s.L.Pop(1)
	return result
}

// Raise ends the running call with an error at [State.Caller]. It does not return.
func (s *State) Raise(format string, args ...any) {
	panic(s.Caller().Errorf(format, args...))
}

// Caller returns the innermost line of Lua that is running: for a Go function, the line that called it.
func (s *State) Caller() problem.Pos {
	f, _ := s.frame(0)
	return f.pos()
}
