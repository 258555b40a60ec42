package scenario

import (
	"slices"
	"strings"

	ark "github.com/mlange-42/ark/ecs"
	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file has the methods by which a test changes a run.

// set changes a need or var, a ground value, or a scene's shared value or param.
func (s subject) set(a arguments) lua.LValue {
	name, value := a.text(2), s.argument(a, 3, expr.Any)
	switch scene, dot := s.world.Scene, strings.LastIndex(name, "."); {
	case a.Get(3) == lua.LNil:
		a.refuse()
	case dot > 0 && scene.GroundValue(name[dot+1:]) >= 0:
		if value.Type() != expr.Number {
			s.state.Raise("%s is a ground value and holds only numbers", name[dot+1:])
		}
		s.must(s.sim.SetGroundValue(name[dot+1:], s.locate(s.compile(name[:dot], expr.Target).value(), name[:dot]), value.Number()))
	case s.id != 0:
		s.must(s.sim.Set(s.id, name, value))
	case scene.SharedVariable(name) != nil:
		s.must(s.sim.Set(ecs.Shared, name, value))
	case scene.Shared != nil && scene.Param(name) < 0:
		known := scene.Shared.VariableNames()
		for _, p := range scene.Params {
			known = append(known, p.Name)
		}
		s.state.Raise("the scene has no param or shared value %q%s", name, problem.Suggest(name, known))
	case value.Type() != expr.Number:
		s.state.Raise("a param is a number; to set an NPC's value, call set on sim:npc(name)")
	default:
		s.must(s.sim.SetParam(name, value.Number()))
	}
	return lua.LNil
}

func (s subject) send(a arguments) lua.LValue {
	s.must(s.sim.Send(s.id, a.text(2), s.argument(a, 3, expr.Any)))
	return lua.LNil
}

func (s subject) answer(a arguments) lua.LValue {
	name, outcome := a.text(2), a.Get(3)
	if outcome != lua.LNil && outcome != lua.LString("done") && outcome != lua.LString("failed") {
		a.refuse()
	}
	for _, r := range s.sim.AppendRequests(nil) {
		if r.NPC == s.id && r.Name == name && !r.GivenUp {
			s.must(s.sim.Answer(r.Number, outcome != lua.LString("failed"), s.argument(a, 4, expr.Any)))
			return lua.LNil
		}
	}
	if !ark.GetResource[state.Requests](s.world.Ark).Performs(name) {
		s.state.Raise("this test does not perform %q; load the scene as scene(name, {}, { performs = { %[1]q } })", name)
	}
	s.state.Raise(`%s waits for no answer to %q; first call expect("perform", %[2]q)`, s.world.Name(s.id), name)
	return nil
}

// point reads a target, and returns where it is.
func (s subject) point(a arguments, n int) geom.Vec {
	return s.locate(s.argument(a, n, expr.Target), s.state.Text(a.Get(n)))
}

// locate returns where a target is. Written is how the test gave it.
func (s subject) locate(to expr.Value, written string) (at geom.Vec) {
	s.must(s.world.With(s.id, func(npc *agent.Context) {
		if to = npc.Ask.Choose(to, false, s.state.Caller()); to.Truthy() {
			at = npc.Ask.Locate(to)
		}
	}))
	if !to.Truthy() {
		s.state.Raise(`%s is nowhere; give a place, an NPC or { x, y }`, written)
	}
	return at
}

func (s subject) move(a arguments) lua.LValue {
	if to, place := s.point(a, 2), s.world.PlaceOf(s.id); place != nil {
		s.must(s.sim.MovePlace(place.Name, to))
	} else {
		s.must(s.sim.MoveNPC(s.id, to))
	}
	return lua.LNil
}

func (s subject) paint(a arguments) lua.LValue {
	s.must(s.sim.PaintAt(s.point(a, 2), a.text(3)))
	return lua.LNil
}

func (s subject) hold(arguments) lua.LValue {
	s.must(s.sim.Steer(s.id, ecs.Control{}))
	return lua.LNil
}

func (s subject) spawn(a arguments) lua.LValue {
	kind, at, values := a.text(2), s.point(a, 3), map[string]expr.Value{}
	for _, given := range [...]lua.LValueType{a.Get(4).Type(), a.Get(5).Type()} {
		if given != lua.LTNil && given != lua.LTTable {
			a.refuse()
		}
	}
	for _, entry := range s.argument(a, 4, expr.Any).Entries() {
		if entry.Key.Type() != expr.Text {
			a.refuse()
		}
		values[entry.Key.Text()] = entry.Value
	}
	motion, err := agent.MotionIn(s.argument(a, 5, expr.Any).Entries(), geom.V(1, 0))
	s.must(err)
	id, err := s.sim.Launch(kind, at, values, motion)
	s.must(err)
	return s.wrap(subject{s.story, id})
}

func (s subject) remove(arguments) lua.LValue {
	s.must(s.sim.Remove(s.id))
	return lua.LNil
}

func (s subject) pickUp(a arguments) lua.LValue {
	if a.Get(2) == lua.LNil {
		a.refuse()
	}
	s.must(s.sim.PickUp(s.id, s.thingToCarry(a, true)))
	return lua.LNil
}

func (s subject) drop(a arguments) lua.LValue {
	things := slices.Clone(s.world.Carried().Loads[s.id])
	if a.Get(2) != lua.LNil {
		things = []ecs.ID{s.thingToCarry(a, false)}
	}
	for _, thing := range things {
		s.must(s.sim.Drop(s.id, thing))
	}
	return lua.LNil
}

// thingToCarry reads the thing that is to be picked up or dropped, as a script's function would.
func (s subject) thingToCarry(a arguments, pickUp bool) ecs.ID {
	s.must(s.world.CheckAlive(s.id))
	var thing expr.Value
	if text, ok := a.Get(2).(lua.LString); ok { // a kind is not narrowed to its nearest member, which is never one that is carried
		x := s.compile(string(text), expr.Target).x
		s.must(s.world.With(s.id, func(npc *agent.Context) { thing = x.Target(&npc.Env) }))
	} else {
		thing = s.argument(a, 2, expr.Target)
	}
	s.must(s.world.With(s.id, func(npc *agent.Context) { thing = npc.Ask.ThingToCarry(thing, pickUp, s.state.Caller()) }))
	if !thing.Truthy() && pickUp {
		s.state.Raise("there is no %s to pick up", s.state.Text(a.Get(2)))
	} else if !thing.Truthy() {
		s.state.Raise("%s carries no %s to drop", s.world.Name(s.id), s.state.Text(a.Get(2)))
	}
	return ecs.IDOf(thing)
}
