// Package agent is how expressions, brains, behaviours and systems reach the world on behalf of one NPC. It has three parts:
//
//   - [Context]: the NPC whose expressions are being evaluated, and the worker's scratch space.
//   - [Questions] (questions_*.go): what the NPC can find out. They change nothing.
//   - [Commands] (commands*.go): what it does to others and to the world. They wait for the settle phase.
//
// Extensions get the same three through the narrower [ecs.Agent]. The functions in own.go and birth.go write an
// NPC's own components.
package agent

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// Context is one worker's place at one NPC.
type Context struct {
	ecs.Context
	Ask Questions
	Do  Commands
	// Public is the same context as an extension sees it.
	Public ecs.Agent

	Scene    *model.Scene
	Roster   *state.Roster
	Previous *state.Previous
	// Kind is the NPC's, or nil for a scene's own expressions.
	Kind   *model.Kind
	Worker *Worker
	// ReadOnly is set where a script may not act: in a computed value, a watch, a starting value.
	ReadOnly bool
	// Phase is that of the system which it works for.
	Phase ecs.Phase
	// Caller is where in the brain the running Lua function stands, for the names of claims.
	Caller decide.Focus

	Finder nav.Finder
	// Body is scratch space for the systems that steer and move the NPC.
	Body steer.Body
	// Stack is scratch space for arguments. Whoever appends to it cuts it back.
	Stack []expr.Value
	// Faults has the script errors that it has blamed on NPCs, until [Context.TakeFaults].
	Faults []Fault
	// Batch is the number of the job's batch that it works on.
	Batch int64
	// Interrupted is the NPC whose turn the last error from [Context.Recovered] has cut short.
	Interrupted ecs.ID

	resources
	// effects and events are where its commands and events go: a buffer of its own, or the resource's list.
	effects *[]state.Effect
	events  *[]ecs.Event
	buffer  struct {
		effects []state.Effect
		events  []ecs.Event
	}
	view *Context // see View
	// asker is the brain whose plan, if it is searching one, says where things are: its own, or that of whoever views it.
	asker       *decide.Run
	viewDepth   int // how many views lead to this context
	groupDepth  int // how many groups are being chosen from
	neighbours  space.Neighbours
	cone        struct{ angle, cosine float64 } // the last that was worked out, which is most often the next one too
	frames      decide.Frames                   // see Frames
	firstRow    int                             // of frames
	located     located
	nearest     space.Search
	rows        []int // scratch space, used as Stack is
	sums        sumCache
	cellScratch cellScratch
	failed      map[ecs.ID]bool // the NPCs of Faults
	vacancies   map[vacancyKey]*vacancies
	_           [64]byte // keeps the next worker's context off this one's cache line
}

// resources is what the questions and commands use besides the exported fields.
type resources struct {
	clock         *state.Clock
	tuning        *state.Tuning
	tables        *state.TableIndex
	claims        *state.Claims
	controls      *state.Controls
	flocks        *state.Flocks
	answers       *state.Answers
	places        *state.PlaceIndex
	subsets       *Subsets
	groundValues  *state.GroundValues
	carried       *state.Carried
	changes       *state.Changes
	charges       *state.PathCharges
	requests      *state.Requests
	bodies        *state.Bodies
	faults        *state.Faults
	patience      *state.Patience
	sharedEffects *state.Effects
	sharedEvents  *state.Events
}

// Worker is what the contexts of one goroutine have in common.
type Worker struct {
	// Index counts from 0.
	Index int
	// Interpreter is the Lua state that it has borrowed from the scene, or nil. It is released when control returns to the host.
	Interpreter interface{ Release() }
	// Work is by Query.Index.
	Work []Work

	// Looking counts the observers' calls that are under way. They are charged for no search, and so must not fill a cache
	// that would spare an NPC one.
	Looking int

	// foreseeing is whether a call of Context.Foresee is under way.
	foreseeing bool

	ways     slab.Slab[ecs.Way]
	messages slab.Slab[ecs.Message]
	floods   nav.Floods
	states   decide.StateNames
	// arounds counts the groups whose points are being gone through, and pointsTried the cells since the outermost began.
	arounds, pointsTried int
}

// New returns a context that is bound to nobody. Its commands and events go straight to the resources.
func New(w *ecs.World, scene *model.Scene, worker *Worker) *Context {
	a := &Context{
		Scene: scene, Worker: worker, Roster: ark.GetResource[state.Roster](w.Ark), Previous: ark.GetResource[state.Previous](w.Ark),
		resources: resources{
			clock: ark.GetResource[state.Clock](w.Ark), tuning: ark.GetResource[state.Tuning](w.Ark),
			tables: ark.GetResource[state.TableIndex](w.Ark), claims: ark.GetResource[state.Claims](w.Ark),
			controls: ark.GetResource[state.Controls](w.Ark), flocks: ark.GetResource[state.Flocks](w.Ark),
			groundValues: ark.GetResource[state.GroundValues](w.Ark),
			carried:      ark.GetResource[state.Carried](w.Ark),
			answers:      ark.GetResource[state.Answers](w.Ark), places: ark.GetResource[state.PlaceIndex](w.Ark),
			subsets:  ark.GetResource[Subsets](w.Ark),
			changes:  ark.GetResource[state.Changes](w.Ark),
			charges:  ark.GetResource[state.PathCharges](w.Ark),
			requests: ark.GetResource[state.Requests](w.Ark), bodies: ark.GetResource[state.Bodies](w.Ark),
			faults: ark.GetResource[state.Faults](w.Ark), patience: ark.GetResource[state.Patience](w.Ark),
			sharedEffects: ark.GetResource[state.Effects](w.Ark), sharedEvents: ark.GetResource[state.Events](w.Ark),
		},
	}
	if worker.Work == nil {
		worker.Work = make([]Work, len(scene.Queries), len(scene.Queries)+4) // with room, as padding
	}
	a.Ask, a.Do = Questions{a}, Commands{a}
	a.Public = ecs.Agent{Context: &a.Context, Questions: a.Ask, Commands: checkedCommands{a}}
	a.asker = &a.Run
	a.World, a.Host, a.Actor = w, a, actor{a.Ask}
	a.Ledger, a.Shared = ark.GetResource[expr.Ledger](w.Ark), ark.GetResource[state.Params](w.Ark).Shared
	a.Rate, a.JoinLimit, a.PlanLimit = scene.Rate, scene.Limits.Join, scene.Limits.Plan
	a.effects, a.events = &a.sharedEffects.Pending, &a.sharedEvents.Pending
	return a
}

// NewBuffered is [New] for a context that works beside others. It keeps its commands and events until [Context.Flush].
func NewBuffered(w *ecs.World, scene *model.Scene, worker *Worker) *Context {
	a := New(w, scene, worker)
	a.effects, a.events = &a.buffer.effects, &a.buffer.events
	return a
}

// Flush moves buffered commands and events to the resources.
func (a *Context) Flush() {
	own, effects, events := &a.buffer, a.sharedEffects, a.sharedEvents
	if len(own.effects)+len(own.events) == 0 {
		return
	}
	if len(effects.Pending) == 0 && len(own.effects) > cap(effects.Pending) {
		effects.Pending, own.effects = own.effects, effects.Pending
	}
	effects.Pending, events.Pending = append(effects.Pending, own.effects...), append(events.Pending, own.events...)
	own.effects, own.events = own.effects[:0], own.events[:0]
	effects.Buffered.Store(0)
}

// Of returns the context that an expression is being evaluated in.
func Of(e *expr.Env) *Context { return e.Host.(*Context) }

// BindTable readies it for Bind to the rows of a table or, with nil, binds it to nobody.
func (a *Context) BindTable(t *ecs.Table) {
	a.Now, a.Table, a.Row, a.Kind, a.Explaining, a.Message, a.Memory = a.World.Tick, t, 0, nil, false, nil, nil
	if a.located.id = 0; t != nil {
		a.Kind = a.Scene.KindOf(t)
		a.Program, a.Reporting = a.Kind.Brain, a.sharedEvents.Keep
	}
}

// BindID binds it to a living NPC, or to nobody if id is 0.
func (a *Context) BindID(id ecs.ID) {
	t, row := a.tables.Locate(id)
	a.Phase = a.clock.Phase
	if a.BindTable(t); t != nil {
		a.Bind(row)
		a.Explaining = a.sharedEvents.Followed(id)
	}
}

// State returns the names of the NPC's active states and actions, joined by "/".
func (a *Context) State() string { return a.Worker.states.Of(a.Program, a.Slots) }

// Agent returns the context as an extension sees it, for [ecs.AgentOf].
func (a *Context) Agent() *ecs.Agent { return &a.Public }

// IsMovedByGame reports whether the game's own physics moves the NPC.
func (a *Context) IsMovedByGame() (moved bool) {
	if len(a.bodies.Wanted) > 0 {
		_, moved = a.bodies.Wanted[a.ID()]
	}
	return moved
}

// Radius returns the radius of the NPC's body.
func (a *Context) Radius() float64 { return a.Measure(a.Kind.Body.Radius) }

// KindOf returns the kind of an NPC, living or dead.
func (a *Context) KindOf(id ecs.ID) *model.Kind { return a.Scene.Kinds[a.Roster.KindIndex(id)] }

// Alive implements [expr.Host].
func (a *Context) Alive(id int) bool { return a.Roster.Alive(ecs.ID(id)) }

// HasPlace implements [expr.Host].
func (a *Context) HasPlace(index int) bool { return !a.World.Places[index].Removed }

// NameOf returns the name of an NPC, a place, a route or a group.
func (a *Context) NameOf(target expr.Value) string {
	switch i := target.Index(); target.Type() {
	case expr.NPC:
		return a.Roster.Name(ecs.ID(i))
	case expr.Place:
		return a.World.Places[i].Name
	case expr.Route:
		return a.Scene.Routes[i].Name
	case expr.Group:
		return a.Scene.Groups[i].Name
	}
	return expr.Show(nil, target)
}

// Tell records an event of the NPC, if anybody wants it. It fills in Tick, NPC, At and, if empty, State.
func (a *Context) Tell(e ecs.Event) {
	if e.Tick, e.NPC = a.Now, a.ID(); !a.sharedEvents.Keep && !a.sharedEvents.Concern(e) {
		return
	}
	if e.At = a.Table.Position[a.Row]; e.State == "" {
		e.State = a.State()
	}
	*a.events = append(*a.events, e)
}
