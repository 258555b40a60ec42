package core

import (
	"cmp"
	"errors"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// public implements the interfaces of an [ecs.World].
type public struct {
	*World
	job   Job // runs added
	added *ecs.Job
}

func newPublic(w *World) *public {
	p := &public{World: w, job: Job{Added: true}}
	p.job.Run = func(a *agent.Context, from, to int) {
		a.Row = -1 // no result may depend on which row comes first, so the job has to bind one
		p.added.Run(&a.Public, from, to)
	}
	return p
}

var (
	errInJob    = errors.New("inside a job, a function or a behaviour, use the Agent and not the World")
	errNotReady = errors.New("the simulation has not started; give commands in a system's Update, not in its New")
)

func (p *public) inJob() bool { return p.clock.InJob || p.observing }

func (p *public) Each(job *ecs.Job) (err error) {
	switch {
	case p.inJob():
		return errInJob
	case job == nil || job.Run == nil:
		return errors.New("the job has no Run")
	}
	p.added, p.job.For, p.job.Grain = job, job.For, job.Grain
	if p.clock.Ticking {
		return p.World.Each(&p.job)
	}
	return p.applyNow(true, func() error { return p.World.Each(&p.job) })
}

func (p *public) With(npc ecs.ID, f func(a *ecs.Agent)) error {
	if p.inJob() {
		return errInJob
	}
	if err := p.CheckAlive(npc); err != nil {
		return err
	}
	return p.World.With(npc, func(a *agent.Context) { f(&a.Public) })
}

func (p *public) Get(npc ecs.ID, name string) (v expr.Value, err error) {
	failure := p.With(npc, func(a *ecs.Agent) { v, err = a.Get(npc, name) })
	return v, cmp.Or(failure, err)
}

func (p *public) Set(npc ecs.ID, name string, value expr.Value) error {
	return p.command(false, func(c ecs.Commands) error { return c.Set(npc, name, value) })
}

func (p *public) Add(npc ecs.ID, name string, amount float64) error {
	return p.command(false, func(c ecs.Commands) error { return c.Add(npc, name, amount) })
}

func (p *public) GroundValue(name string, at geom.Vec) (float64, error) {
	if p.inJob() {
		return 0, errInJob
	}
	return p.observer.Ask.GroundValue(name, at)
}

func (p *public) SetGroundValue(name string, at geom.Vec, value float64) error {
	return p.command(false, func(c ecs.Commands) error { return c.SetGroundValue(name, at, value) })
}

func (p *public) AddGroundValue(name string, at geom.Vec, amount float64) error {
	return p.command(false, func(c ecs.Commands) error { return c.AddGroundValue(name, at, amount) })
}

func (p *public) Send(to ecs.ID, message string, data expr.Value) error {
	return p.command(false, func(c ecs.Commands) error { return c.Send(to, message, data) })
}

func (p *public) SendFrom(sender, to ecs.ID, message string, data expr.Value) error {
	return p.command(false, func(c ecs.Commands) error { return c.SendFrom(sender, to, message, data) })
}

func (p *public) Spawn(kind string, at geom.Vec, values map[string]expr.Value) error {
	return p.command(false, func(c ecs.Commands) error { return c.Spawn(kind, at, values) })
}

func (p *public) Launch(kind string, at geom.Vec, values map[string]expr.Value, motion ecs.Motion) error {
	return p.command(false, func(c ecs.Commands) error { return c.Launch(kind, at, values, motion) })
}

func (p *public) Broadcast(message string, data expr.Value, from geom.Vec, options ecs.BroadcastOptions) error {
	return p.command(false, func(c ecs.Commands) error { return c.Broadcast(message, data, from, options) })
}

func (p *public) Move(npc ecs.ID, to geom.Vec) error {
	return p.command(false, func(c ecs.Commands) error { return c.Move(npc, to) })
}

func (p *public) Kill(npc ecs.ID, reason string) error {
	return p.command(true, func(c ecs.Commands) error { return c.Kill(npc, reason) })
}

func (p *public) PickUp(npc, thing ecs.ID) error {
	return p.command(false, func(c ecs.Commands) error { return c.PickUp(npc, thing) })
}

func (p *public) Drop(npc, thing ecs.ID) error {
	return p.command(false, func(c ecs.Commands) error { return c.Drop(npc, thing) })
}

func (p *public) Paint(at geom.Vec, terrain string) error {
	return p.command(false, func(c ecs.Commands) error { return c.Paint(at, terrain) })
}

func (p *public) GroundOf(npc ecs.ID) ecs.Ground {
	if !p.Alive(npc) {
		npc = 0
	}
	return ecs.Ground{World: p.World.World, Grid: p.observer.GridOf(npc)}
}

// command gives a command in the name of no NPC. Between ticks it applies it at once.
func (p *public) command(irreversible bool, give func(ecs.Commands) error) error {
	switch {
	case p.inJob():
		return errInJob
	case p.clock.Ticking:
		return give(p.Agent(0).Public.Commands)
	}
	return p.applyNow(irreversible, func() error { return give(p.serial.Public.Commands) })
}

// Apply is [World.Between] for a change from outside. If f fails, the commands that it gave and those whom it created are taken back.
func (w *World) Apply(f func() error) error {
	p := w.Commands.(*public)
	if p.inJob() || p.clock.Ticking {
		return errors.New("this cannot be done during a tick")
	}
	return p.applyNow(false, f)
}

// applyNow applies the commands that give queues. If that fails, a single command is taken back. Where scripts
// may have acted meanwhile, as the exit functions do at a death, it is irreversible and the error ends the run.
func (p *public) applyNow(irreversible bool, give func() error) error {
	switch {
	case !p.Started:
		return errNotReady
	case p.failure != nil:
		return p.failure
	case p.Ark.IsLocked():
		return errors.New("an Ark query is open; between ticks a command applies at once, so give it after the query")
	}
	_, lastThing := p.Things()
	next, refused := [...]ecs.ID{p.LastID() + 1, lastThing + 1}, false
	err := p.Between(func() error {
		err := give()
		refused = err != nil && len(p.effects.Pending) == 0 && !slices.ContainsFunc(next[:], p.Exists)
		return err
	})
	switch {
	case err == nil || refused:
	case irreversible:
		p.fail(err)
	default:
		p.effects.Pending, p.events.Pending = p.effects.Pending[:0], p.events.Pending[:0]
		_, lastThing = p.Things()
		for i, last := range [...]ecs.ID{p.LastID(), lastThing} {
			for id := last; id >= next[i]; id-- {
				ark.GetResource[state.Entities](p.Ark).Undo(id)
			}
		}
		p.CountStored()
	}
	return err
}
