package machine

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/systems/expr"
)

// Host gives meaning to targets: NPCs, places, routes, groups and points.
type Host interface {
	// Field is called once for each name that is read or written.
	Field(name string) Field
	// Alive reports whether the NPC with that id lives.
	Alive(id int) bool
}

// Field reads and writes the field of one name, in any target.
type Field interface {
	Read(target Value) Value
	Write(target, value Value)
}

// Stop is what a call panics with when it needs the interpreter. It says what the function does, as in "calls print".
type Stop string

// fails is the reason to stop where the interpreter will most likely raise an error.
const fails Stop = "makes a mistake, or relies on a rare conversion"

func require(ok bool, otherwise Stop) {
	if !ok {
		panic(otherwise)
	}
}

// The machine's own limits are well below the interpreter's, which it leaves to report them.
const (
	maxDepth = 64 // times what is inlined, and the Go functions between
	maxStack = 1 << 13
	// maxFrame is a power of two, so that a mask spares the check of a register's index.
	maxFrame = 1 << 10
	// maxRetained is about the most bytes that are kept for reuse.
	maxRetained = 16 << 20
)

// Machine runs the functions of one state, on one goroutine at a time.
type Machine struct {
	state *vm.State
	host  Host

	stack      []Value
	top, depth int
	results    []Value // of the last native function
	at         int32   // in positions
	positions  []problem.Pos

	texts     []text
	textIndex map[string]Value
	fields    []Field // by the index of their name; nil until it is needed
	tables    arena[table]
	functions arena[function]
	points    []geom.Vec
	pointsAt  map[geom.Vec]Value
	// loaded has the tables, functions and userdata from load that have been met.
	loaded map[lua.LValue]Value
	// natives has the machine's own versions of Go functions.
	natives map[lua.LValue]function

	nextItem, textMetatable Value
	buffer                  []byte
	entries                 []expr.Entry // a stack, for Export
	recent                  recentTables
	retained                int
}

// New returns a machine for a state that has been frozen.
func New(state *vm.State, host Host) *Machine {
	m := &Machine{
		state: state, host: host, stack: make([]Value, maxStack+maxFrame), positions: []problem.Pos{{}},
		textIndex: map[string]Value{}, pointsAt: map[geom.Vec]Value{}, loaded: map[lua.LValue]Value{},
	}
	m.openLibrary()
	return m
}

// Call calls a function that was made during load, and returns its first result. The host may call it again while it runs.
// The state must have been entered, and panics if its budget runs out.
func (m *Machine) Call(fn *lua.LFunction, first, second Value) Value {
	top, depth, at := m.top, m.depth, m.at
	defer func() { m.top, m.depth = top, depth }()
	result := m.callWith(m.fromLua(fn), first, second)
	m.at = at
	return result
}

// Pos returns the line that is calling the host, or at which the last call stopped.
func (m *Machine) Pos() problem.Pos { return m.positions[m.at] }

// Release frees all that calls have made. No call may be running.
func (m *Machine) Release() {
	for _, i := range m.tables.inUse() {
		m.retained += m.tables.all[i].reset()
	}
	m.tables.used, m.functions.used, m.entries, m.at = 0, 0, m.entries[:0], 0
	if len(m.points) > 0 {
		if clear(m.pointsAt); len(m.points) > 1000 { // clearing takes as long as the most that a map has ever held
			m.pointsAt = map[geom.Vec]Value{}
		}
		m.points = m.points[:0]
	}
	if m.retained > maxRetained {
		*m = *New(m.state, m.host)
	}
}

// arena holds objects by index: those from load for good, and those that a call makes until it ends.
type arena[T any] struct {
	all      []*T
	reusable []int
	used     int // of reusable
}

func (a *arena[T]) keep(object *T) int {
	a.all = append(a.all, object)
	return len(a.all) - 1
}

// take returns an object as its last user left it, and its index.
func (a *arena[T]) take() (*T, int) {
	if a.used == len(a.reusable) {
		a.reusable = append(a.reusable, a.keep(new(T)))
	}
	i := a.reusable[a.used]
	a.used++
	return a.all[i], i
}

func (a *arena[T]) inUse() []int { return a.reusable[:a.used] }
