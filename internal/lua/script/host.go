// Package script is where Lua meets the engine. It runs scripts and turns what they return into plain
// descriptions (package spec), parses string expressions, and calls a script's functions with `self`.
package script

import (
	"slices"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/lua/translate"
	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/systems/spec"
)

// Options configures a [Host].
type Options struct {
	// Text reads a file. Find gives the path of a file in the first of some folders that has it.
	Text func(path string) (string, error)
	Find func(file string, folders []string) (string, error)
	// Forms are the constructors that scripts can call, and Functions what self can do besides acting.
	Forms     []spec.Form
	Functions []ecs.Function
	// Instructions and Memory bound one call.
	Instructions, Memory int
	// Seed is for math.random during load.
	Seed uint64
	// Print receives what scripts print during load.
	Print func(at problem.Pos, text string)
}

// Host runs one scene's scripts. It lends Lua states to the workers of any number of runs, and when it has none
// idle it loads the scripts into a new one. Loading is repeatable, so a function has the same number in all.
type Host struct {
	Options
	// Seeded is whether a script called math.random during load, so that another Seed gives another scene.
	Seeded bool

	builtins map[string]*ecs.Function
	scripts  []loaded
	first    *worker // the state that the scripts were first loaded into

	mutex  sync.Mutex
	chunks map[string]*vm.Chunk
	idle   []*worker
}

// loaded is a script that has been run.
type loaded struct {
	path    string
	folders []string // where its modules are looked for
	result  spec.Value
	err     error
}

// worker is one Lua state.
type worker struct {
	*Host
	vm   *vm.State
	math *lua.LTable // the library, whatever a script does to its name
	// loading is whether scripts are being run, and echoing whether that was done before, in another state.
	loading, echoing bool
	loadDice         geom.Dice
	folders          []string // of the script being run
	functions        []*lua.LFunction
	numbers          map[*lua.LFunction]int
	described        int // values turned into descriptions so far
	methods          map[string]*method
	hidden           []string // see sceneHides
	handles          handles
	calls            []*call
	depth            int
	current          *call // calls[depth-1]
	run              *Run  // of the run that has borrowed it
	spent            []Cost
	tuning           *state.Tuning // of the run
	compiler
}

// New returns a host with no scripts.
func New(options Options) *Host {
	h := &Host{Options: options, builtins: map[string]*ecs.Function{}, chunks: map[string]*vm.Chunk{}}
	for i := range h.Functions {
		h.builtins[h.Functions[i].Name] = &h.Functions[i]
	}
	h.first = h.newWorker()
	return h
}

func (h *Host) newWorker() *worker {
	w := &worker{Host: h, loading: true, numbers: map[*lua.LFunction]int{}}
	w.vm = vm.New(vm.Options{
		Instructions: int64(h.Instructions), Memory: int64(h.Memory), Random: w.random, Print: w.print, Require: w.require,
	})
	for _, form := range h.Forms {
		w.vm.L.SetGlobal(form.Name, w.constructor(form))
	}
	w.math = w.vm.L.GetGlobal("math").(*lua.LTable)
	w.openSelf()
	return w
}

func (w *worker) require(_, file string) (*vm.Chunk, error) {
	path, err := w.Find(file, w.folders)
	if err != nil {
		return nil, err
	}
	return w.chunk(path)
}

func (h *Host) chunk(path string) (*vm.Chunk, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if chunk := h.chunks[path]; chunk != nil {
		return chunk, nil
	}
	text, err := h.Text(path)
	if err != nil {
		return nil, err
	}
	chunk, err := vm.Compile(path, text)
	h.chunks[path] = chunk
	return chunk, err
}

// Load returns what a script returns, and runs it if it has not been run. Its require looks in the folders, in order.
func (h *Host) Load(path string, folders []string) (spec.Value, error) {
	if i := slices.IndexFunc(h.scripts, func(s loaded) bool { return s.path == path }); i >= 0 {
		return h.scripts[i].result, h.scripts[i].err
	}
	result, err := h.first.load(path, folders)
	h.scripts = append(h.scripts, loaded{path, folders, result, err})
	return result, err
}

func (w *worker) load(path string, folders []string) (spec.Value, error) {
	chunk, err := w.chunk(path)
	if err != nil {
		return spec.Value{}, err
	}
	w.loadDice, w.folders = geom.Dice(w.Seed), folders
	result, err := w.vm.Run(chunk)
	if t := made(result); t != nil {
		return spec.Value{Type: spec.Tab, Table: t, Pos: t.Pos}, nil
	}
	return spec.Value{Pos: problem.Pos{File: path, Line: 1}}, err
}

// Freeze ends loading.
func (h *Host) Freeze() {
	h.first.freeze()
	h.idle = append(h.idle, h.first)
}

func (w *worker) freeze() {
	w.loading, w.echoing = false, false
	w.vm.Freeze()
}

// loadAgain returns a new state with all the scripts in it.
func (h *Host) loadAgain() *worker {
	w := h.newWorker()
	w.echoing = true
	for _, s := range h.scripts {
		if _, err := w.load(s.path, s.folders); err != nil {
			panic(err)
		}
	}
	w.freeze()
	return w
}

// Function returns a script's function by its number.
func (h *Host) Function(number int) *lua.LFunction { return h.first.functions[number] }

// Translate returns a script's function as an expression, if it only reads and computes.
func (h *Host) Translate(number int, self translate.Self, asCondition bool) (translate.Result, bool) {
	return translate.Function(h.Function(number), h.first.math, self, asCondition)
}

func (w *worker) random() float64 {
	if w.loading {
		if !w.echoing {
			w.Seeded = true
		}
		w.loadDice = w.loadDice.With(0)
		return w.loadDice.Float()
	}
	c := w.current
	return ecs.Call{Agent: &c.agent.Public, Site: c.nextSite()}.Roll().Float()
}

func (w *worker) print(at problem.Pos, text string) {
	switch {
	case w.loading && !w.echoing && w.Print != nil:
		w.Print(at, text)
	case !w.loading && w.run.Print != nil && w.calls[0].reads == nil && !w.abandoned:
		a := w.current.agent
		w.run.mutex.Lock()
		defer w.run.mutex.Unlock()
		w.run.Print(at, a.Roster.Name(a.ID())+": "+text)
	}
}
