// Package core puts one run together: an Ark world with its resources (package state), made from a compiled scene
// (package model), and the workers and the schedule that advance it through contexts (package agent).
package core

import (
	"errors"
	"fmt"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
)

// World is a run as the engine's own packages see it. Other resources are reached through Ark.
type World struct {
	*ecs.World
	*state.Roster
	*state.TableIndex
	Scene    *model.Scene
	Params   *state.Params
	Schedule Schedule
	// Started is set once the run has its NPCs. Until then it refuses commands.
	Started bool
	// Patient has a tick finished however many faults it has. Without it, many are a failure.
	Patient bool

	clock    *state.Clock
	tuning   *state.Tuning
	effects  *state.Effects
	events   *state.Events
	changes  *state.Changes
	answers  *state.Answers
	places   *state.PlaceIndex
	owed     *state.PathBudget
	charges  *state.PathCharges
	faults   *state.Faults
	patience *state.Patience
	pool     pool
	// serial is the context of a system outside its jobs, and observer that of [World.With].
	serial, observer *agent.Context
	// depth counts the nested calls from outside that are under way.
	depth int
	// observing is set while the observer is in use.
	observing bool
	failure   error
	rewinds   int
	rewoundTo int32
	// fresh has the faults of this tick, of which so many have been contained. Unresolved has those of earlier ones.
	fresh, unresolved []agent.Fault
	contained         int
}

// NewWorld returns a run of a scene that has no NPCs and no systems yet. Its rows are shared among that many workers.
func NewWorld(scene *model.Scene, seed uint64, workers int) *World {
	handle := &ecs.World{Ark: ark.NewWorld(16), Space: scene.Space, Seed: seed, Rate: scene.Rate, Day: scene.Day, Graph: scene.Graph}
	if scene.Grid != nil {
		handle.Grid = scene.Grid.Clone()
	}
	w, a := &World{World: handle, Scene: scene}, handle.Ark
	public := newPublic(w)
	handle.NPCs, handle.GroundReader, handle.Commands = public, public, public
	ark.AddResource(a, w)
	state.Install(handle, scene)
	ark.AddResource(a, agent.NewSubsets(scene))
	w.Roster, w.TableIndex, w.Params = ark.GetResource[state.Roster](a), ark.GetResource[state.TableIndex](a), ark.GetResource[state.Params](a)
	w.clock, w.tuning = ark.GetResource[state.Clock](a), ark.GetResource[state.Tuning](a)
	w.effects, w.events = ark.GetResource[state.Effects](a), ark.GetResource[state.Events](a)
	w.changes, w.answers, w.places = ark.GetResource[state.Changes](a), ark.GetResource[state.Answers](a), ark.GetResource[state.PlaceIndex](a)
	w.owed, w.charges = ark.GetResource[state.PathBudget](a), ark.GetResource[state.PathCharges](a)
	w.faults, w.patience = ark.GetResource[state.Faults](a), ark.GetResource[state.Patience](a)
	w.startPool(workers)
	first := w.pool.contexts[0].Worker
	w.serial, w.observer = agent.New(handle, scene, first), agent.New(handle, scene, first)
	w.CountStored()
	return w
}

// Of returns the run that a handle belongs to.
func Of(handle *ecs.World) *World { return ark.GetResource[World](handle.Ark) }

// Failure returns the error that has ended the run in the middle of a tick, if one has.
func (w *World) Failure() error { return w.failure }

// NoteRewind is called once the state has been replaced by a snapshot's. It forgets the error that had stopped the run, if any.
func (w *World) NoteRewind() {
	w.failure, w.unresolved, w.rewoundTo = nil, nil, w.Tick
	w.rewinds++
	w.clock.Stamp++
}

// Rewinds returns how often the run has been rewound, and to which tick the last time.
func (w *World) Rewinds() (count int, to int32) { return w.rewinds, w.rewoundTo }

// CheckNotTicking returns an error if a tick is under way.
func (w *World) CheckNotTicking() error {
	if w.clock.Ticking {
		return errors.New("this cannot be done in a listener or a system; do it after Step has returned")
	}
	return nil
}

// CheckIdle returns an error unless the run is between two ticks, and nothing is going through its entities.
func (w *World) CheckIdle() error {
	if w.clock.Ticking || w.depth > 0 || w.Ark.IsLocked() {
		return errors.New("this cannot be done in a listener, a system, an Ark query or a loop over the NPCs; do it afterwards")
	}
	return nil
}

// Work returns what the questions about a group have cost so far.
func (w *World) Work(g *model.Group) (sum agent.Work) {
	for _, a := range w.pool.contexts {
		work := a.Worker.Work[g.Query.Index]
		sum.Asked, sum.Tested = sum.Asked+work.Asked, sum.Tested+work.Tested
	}
	return sum
}

// Hour returns the hour of the day, from 0 up to 24.
func (w *World) Hour() float64 { return w.Scene.Hour(w.Time()) }

// NameOf returns the name of an NPC, a place, a route or a group.
func (w *World) NameOf(target expr.Value) string { return w.observer.NameOf(target) }

// Export is [agent.Context.Export].
func (w *World) Export(v expr.Value) expr.Value { return w.observer.Export(v) }

// Import is [agent.Context.Import].
func (w *World) Import(v expr.Value) (expr.Value, error) { return w.observer.Import(v) }

// GridFor returns the grid as the NPC or the kind with that name finds it, or nil if the world has none.
func (w *World) GridFor(name string) (*nav.Grid, error) {
	switch id, k := w.Find(name), w.Scene.Kind(name); {
	case id != 0:
		return w.observer.GridOf(id), nil
	case k == nil:
		var names []string
		for _, k := range w.Scene.NPCKinds() {
			names = append(names, k.Name)
		}
		return nil, fmt.Errorf("this scene has no NPC or kind %q%s", name, problem.Suggest(name, names))
	case w.Grid == nil:
		return nil, nil
	default:
		return w.Grid.View(w.Scene.Origins[k.SpawnOrigin].View), nil
	}
}

// CountStored counts again what vars and messages hold, against the scene's limit.
func (w *World) CountStored() { state.CountStored(w.World, w.Scene.Limits.Stored) }

// Agent returns the context for a system's work outside its jobs, bound to a living NPC or thing, or to nobody if id is 0.
// It lasts until the next call. A script error there ends the tick.
func (w *World) Agent(id ecs.ID) *agent.Context {
	w.changes.Note(id)
	w.serial.BindID(id)
	return w.serial
}
