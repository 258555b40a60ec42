package ecs

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// mostDeputies bounds a chain of NPCs that each ask for the next one's computed value.
const mostDeputies = 64

// Agent is a worker seated at one NPC. Expressions, brains and behaviours reach the world through it.
type Agent struct {
	decide.Run
	World *World
	// Table and Row are where it is seated. For a scene's own expressions, such as a watch, Table is nil.
	Table *Table
	Row   int
	Kind  *Kind
	// Worker counts from 0, for those who keep something per worker.
	Worker int
	// ReadOnly is set where a script may not act: in a computed value, a watch, a starting value.
	ReadOnly bool
	// Message is the one being handled, or that `heard` last found in this turn.
	Message *Message
	Finder  nav.Finder
	// Body is scratch space for the systems that steer and move the NPC.
	Body steer.Body
	// Stack is scratch space for arguments. Whoever appends to it cuts it back.
	Stack []expr.Value

	neighbours space.Neighbours // what it last gathered
	effects    []Effect
	told       int // how many of effects the other workers know of
	events     []Event
	tallies    map[tallyKey]float64
	talliedAt  int // World.censuses when the tallies were made
	deputy     *Agent
	depth      int   // how many agents it deputises for
	nesting    int   // how many groups are being chosen from
	phase      Phase // of the work that it does
	batch      int64
	err        error
	spent      []time.Duration
	_          [64]byte // keeps the next worker's agent off this one's cache line
}

func (w *World) newAgent(worker int) *Agent {
	a := &Agent{World: w, Worker: worker}
	a.Host, a.Actor, a.Ledger = a, actor{a}, &w.Ledger
	return a
}

// AgentOf returns the agent that an expression is being evaluated for.
func AgentOf(e *expr.Env) *Agent { return e.Host.(*Agent) }

func (a *Agent) use(t *Table) {
	w := a.World
	a.Now, a.Rate, a.JoinLimit, a.PlanLimit = w.Tick, w.Rate, w.Limits.Join, w.Limits.Plan
	a.Table, a.Row, a.Kind, a.Explaining, a.Message = t, 0, nil, false, nil
	if t != nil {
		a.Kind, a.Program = t.Kind, t.Kind.Brain
	}
}

// Seat moves the agent to a row of its table.
func (a *Agent) Seat(row int) {
	t := a.Table
	a.Row, a.Needs, a.Slots = row, t.Needs[row].Values, t.Brain[row].Slots
	if t.Vars != nil || t.Memory != nil || t.Senses != nil {
		a.seatFully(t, row)
	}
}

func (a *Agent) seatFully(t *Table, row int) {
	if t.Vars != nil {
		a.Vars = t.Vars[row].Values
	}
	if t.Memory != nil {
		a.Memory = t.Memory[row].Notes
	}
	a.Message = nil
}

func (a *Agent) sit(id ID) {
	a.phase = a.World.phase
	if id == 0 {
		a.use(nil)
		return
	}
	t, row := a.World.Locate(id)
	a.use(t)
	a.Seat(row)
	a.Explaining = a.World.Followed(id)
}

// ID returns the NPC's id, or 0.
func (a *Agent) ID() ID {
	if a.Table == nil {
		return 0
	}
	return a.Table.Identity[a.Row].ID
}

// Position returns where the NPC is or, while it plans, where it would be.
func (a *Agent) Position() geom.Vec {
	if a.Imagined != nil {
		return *a.Imagined
	}
	return a.Table.Position[a.Row]
}

// Radius returns the radius of the NPC's body.
func (a *Agent) Radius() float64 { return a.Measure(a.Kind.Body.Radius) }

// Measure evaluates a size, a speed or the like, which counts as 0 if it is less and has to be finite.
func (a *Agent) Measure(x *expr.Expr) float64 {
	n := x.Number(&a.Env)
	if n >= 0 && n <= Largest {
		return n
	}
	return a.oddMeasure(x, n)
}

// Largest is the largest size, speed or coordinate. Squares and sums of such numbers stay finite.
const Largest = 1e12

func (a *Agent) oddMeasure(x *expr.Expr, n float64) float64 {
	if !(n < 0) {
		expr.Fail(x.Pos, "%s is %s, where a number of at most %g is needed", x, expr.ShowNumber(n), Largest)
	}
	return 0
}

// Dice returns dice that depend only on the seed, the NPC, the tick and site.
func (a *Agent) Dice(site geom.Dice) geom.Dice {
	return geom.Dice(a.World.Seed).With(uint64(a.ID())).With(uint64(a.Now)).With(uint64(site))
}

// Alive implements [expr.Host].
func (a *Agent) Alive(id int) bool { return a.World.Alive(ID(id)) }

// NameOf implements [expr.Host].
func (a *Agent) NameOf(target expr.Value) string { return a.World.NameOf(target) }

// Field implements [expr.Host].
func (a *Agent) Field(of expr.Value, name string) expr.Value {
	if id := IDOf(of); id != 0 {
		x := a.World.Origin(id).Kind.Fields[name]
		if x == nil || !a.World.Alive(id) {
			return expr.Value{}
		}
		return x.Value(&a.As(id, x.Pos).Env)
	}
	switch {
	case name == "x":
		return expr.NumberOf(a.Locate(of).X)
	case name == "y":
		return expr.NumberOf(a.Locate(of).Y)
	case name == "name" && of.Type() != expr.Point:
		return expr.TextOf(a.NameOf(of))
	case name == "kind" && of.Type() == expr.Place:
		return expr.TextOf(a.World.Places[of.Index()].Kind)
	case name == "capacity" && of.Type() == expr.Place:
		return expr.NumberOf(float64(a.World.Places[of.Index()].Capacity))
	}
	return expr.Value{}
}

// PlaceFields are the fields of a place. A point has the first two.
var PlaceFields = []string{"x", "y", "name", "kind", "capacity"}

// As returns an agent that reads a living NPC as it was when the tick began, or a itself if that is its NPC.
// The result lasts until a's next call of As.
func (a *Agent) As(id ID, at expr.Pos) *Agent {
	if id == a.ID() {
		return a
	}
	deputy := a.deputyFor(id, at)
	a.Suppose(int(id), &deputy.Env)
	return deputy
}

func (a *Agent) deputyFor(id ID, at expr.Pos) *Agent {
	if a.depth == mostDeputies {
		expr.Fail(at, "this value depends on another NPC's, and that on another's, past the limit of %d; is it a circle?", mostDeputies)
	}
	if a.deputy == nil {
		a.deputy = a.World.newAgent(a.Worker)
		a.deputy.depth, a.deputy.ReadOnly = a.depth+1, true
	}
	if census, row := a.World.Counted(id); row >= 0 {
		a.deputy.use(&census.Table)
		a.deputy.Seat(row)
	} else {
		a.deputy.sit(id)
	}
	return a.deputy
}

// Senses returns what the NPC has seen and heard, or nil.
func (a *Agent) Senses() *Senses {
	t, row := a.World.Locate(a.ID())
	if t.Senses == nil || a.depth > 0 && a.World.ticking && a.World.phase == PhaseSense { // it is being written
		return nil
	}
	return &t.Senses[row]
}

// Quietly runs f such that nothing that it does lasts, and no script error in it counts.
func (a *Agent) Quietly(f func()) {
	needs, vars, locals, message, readOnly := a.Needs, a.Vars, a.Locals, a.Message, a.ReadOnly
	effects, events, stack := len(a.effects), len(a.events), len(a.Stack)
	defer func() {
		a.Needs, a.Vars, a.Locals, a.Message, a.ReadOnly = needs, vars, locals, message, readOnly
		a.effects, a.events, a.Stack = a.effects[:effects], a.events[:events], a.Stack[:stack]
		if failure := recover(); failure != nil && problemIn(failure) == nil {
			panic(failure)
		}
	}()
	a.Needs, a.Vars, a.ReadOnly = slices.Clone(needs), slices.Clone(vars), false
	f()
}

func problemIn(failure any) *problem.Problem {
	err, _ := failure.(error)
	p, _ := errors.AsType[*problem.Problem](err)
	return p
}

// describe turns what a turn panicked with into an error that names the NPC, its state and the tick.
func (a *Agent) describe(failure any) error {
	who := ""
	if a.Table != nil && a.Row < a.Table.Len() {
		who = "NPC " + a.World.Name(a.ID()) + ", "
		if state := a.Program.State(a.Table.Brain[a.Row].Slots); state != "" {
			who += "state " + state + ", "
		}
	}
	a.reset()
	if p := problemIn(failure); p != nil {
		return p.Errorf("%s (%stick %d)", p.Message, who, a.World.Tick)
	}
	return fmt.Errorf("a fault in Go code, not in a script: %v (%stick %d)", failure, who, a.World.Tick)
}

// reset clears what a turn that was cut short has left behind.
func (a *Agent) reset() {
	a.Stack, a.Locals, a.Imagined, a.nesting, a.ReadOnly = a.Stack[:0], [expr.MostLocals]expr.Value{}, nil, 0, a.depth > 0
	if a.deputy != nil {
		a.deputy.reset()
	}
}
