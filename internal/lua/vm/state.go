package vm

import (
	"cmp"
	"context"
	"errors"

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

	options  Options
	budget   budget
	depth    int          // of calls in progress
	failure  error        // on its way from a guard to protect
	catching bool         // the innermost protected call is a pcall
	numbers  []float64    // see Number
	results  []lua.LValue // see CallAll

	frozen   bool
	origins  map[*lua.LTable]*origin // every table made during load
	closures []*lua.LFunction        // made during load, until Freeze
	order    order

	script  *script
	modules map[moduleKey]*module // the latest run of each

	// layouts and proxies are those of the running call, or of the load. proxies goes by the script's metatable.
	layouts, loadedLayouts map[*lua.LTable]*layout
	proxies                map[*lua.LTable]*lua.LTable
	plainProxy             *lua.LTable // stands for no metatable
}

// New returns a state that has the standard library and no scripts.
func New(options Options) *State {
	options.Instructions = cmp.Or(options.Instructions, DefaultInstructions)
	options.Memory = cmp.Or(options.Memory, DefaultMemory)
	s := &State{options: options, origins: map[*lua.LTable]*origin{}, modules: map[moduleKey]*module{}}
	s.L = lua.NewState(lua.Options{
		SkipOpenLibs:     true,
		CallStackSize:    deepestCalls,
		RegistrySize:     256,
		RegistryGrowStep: 2048,
		RegistryMaxSize:  maxStackValues,
	})
	s.L.SetContext(&meter{context.Background(), s})
	s.plainProxy = s.newProxy(lua.LNil)
	s.openLibraries()
	return s
}

// native makes a Lua function that finds its state when it is called, so that states can share it.
func native(fn func(*State) int) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: func(L *lua.LState) int { return fn(L.Context().(*meter).state) }}
}

// Run runs a script with globals of its own, which its modules share, and returns its first result.
// Use it before [State.Freeze]. Errors are as for [State.Call].
func (s *State) Run(chunk *Chunk) (lua.LValue, error) {
	outer := s.script
	s.script = &script{file: chunk.File(), globals: s.newGlobals(), required: map[string]*module{}, missing: map[string]error{}}
	defer func() { s.script = outer }()
	return s.Call(chunk.instantiate(s.script.globals))
}

func (s *State) newGlobals() *lua.LTable {
	inherit := s.L.CreateTable(0, 2)
	inherit.RawSetString("__index", s.L.G.Global)
	inherit.RawSetString("__metatable", lua.LFalse)
	globals := s.L.CreateTable(0, 1)
	globals.Metatable = inherit
	globals.RawSetString("_G", globals)
	s.origins[globals] = &origin{isGlobals: true}
	return globals
}

// Call calls fn and returns its first result. A Go function may use it to call back into Lua, under
// the budget of the outermost call.
//
// If a Go function panics with an error, no pcall catches it, and Call returns it. Any other failure is a
// *problem.Problem at the innermost line of Lua. The state remains usable.
func (s *State) Call(fn lua.LValue, args ...lua.LValue) (lua.LValue, error) {
	results, err := s.CallAll(fn, args)
	if len(results) == 0 {
		return lua.LNil, err
	}
	return results[0], nil
}

// CallAll is [State.Call] for all the results. Their list lasts until the next call.
func (s *State) CallAll(fn lua.LValue, args []lua.LValue) ([]lua.LValue, error) {
	L, base := s.L, s.L.GetTop()
	L.Push(guard)
	L.Push(fn)
	for _, arg := range args {
		L.Push(arg)
	}
	s.Enter()
	err := s.protect(len(args), lua.MultRet, false)
	s.Leave()
	if t, ok := errors.AsType[*thrown](err); ok {
		err = t.report
	}
	if err != nil {
		return nil, err
	}
	s.results = s.results[:0]
	for i := base + 1; i <= L.GetTop(); i++ {
		s.results = append(s.results, L.Get(i))
	}
	L.SetTop(base)
	return s.results, nil
}

// Enter begins a call, which [State.Leave] must end. The outermost gets a new budget. [State.Call] does both by itself.
func (s *State) Enter() {
	if s.depth == 0 {
		s.Refill()
		if s.frozen && s.order.used {
			s.order.reset()
		}
	}
	s.depth++
}

// Leave ends what [State.Enter] began.
func (s *State) Leave() {
	if s.depth--; s.depth == 0 && s.frozen {
		s.layouts, s.proxies = emptied(s.layouts), emptied(s.proxies)
	}
}

// emptied reuses a small map. Clearing takes as long as the most that a map has ever held.
func emptied[V any](m map[*lua.LTable]V) map[*lua.LTable]V {
	if len(m) > 64 {
		return nil
	}
	clear(m)
	return m
}

// call calls fn from a Go function, and lets a failure pass through.
func (s *State) call(fn lua.LValue, args ...lua.LValue) lua.LValue {
	s.Charge(CallCost, 0)
	s.L.Push(fn)
	for _, arg := range args {
		s.L.Push(arg)
	}
	s.L.Call(len(args), 1)
	result := s.L.Get(-1)
	s.L.Pop(1)
	return result
}

// Caller returns the innermost line of Lua that is running: for a Go function, the line that called it.
func (s *State) Caller() problem.Pos {
	f, _ := s.frame(0)
	return f.pos()
}
