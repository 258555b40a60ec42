package builtin

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

var clock = []ecs.Function{
	{Name: "time", Doc: "Seconds since the start.", Bare: true, Result: expr.Number,
		Call: func(c ecs.Call) expr.Value { return expr.NumberOf(c.World.Time()) }},
	{Name: "hour", Doc: "The hour of the day, from 0 up to 24.", Bare: true, Result: expr.Number,
		Call: func(c ecs.Call) expr.Value { return expr.NumberOf(ask(c.Agent).Scene.Hour(c.World.Time())) }},
	{Name: "dt", Doc: "The seconds in a tick; in a brain with think, those since its last turn.", Bare: true, Result: expr.Number,
		Call: func(c ecs.Call) expr.Value { return expr.NumberOf(c.TurnLength()) }},
}

// own makes a name for something about the NPC itself.
func own(name, doc string, result expr.Type, call func(c ecs.Call) expr.Value) ecs.Function {
	return ecs.Function{Name: name, Doc: doc, Bare: true, Personal: always, Result: result, Call: call}
}

var oneself = []ecs.Function{
	own("x", "How far right the NPC is.", expr.Number, func(c ecs.Call) expr.Value { return expr.NumberOf(c.Position().X) }),
	own("y", "How far down the NPC is.", expr.Number, func(c ecs.Call) expr.Value { return expr.NumberOf(c.Position().Y) }),
	own("here", "The point where it is. Its fields are the terrain and the ground values there.", expr.Point, func(c ecs.Call) expr.Value { return expr.PointOf(c.Position()) }),
	own("speed", "Its present speed.", expr.Number,
		func(c ecs.Call) expr.Value { return expr.NumberOf(c.Table.Velocity[c.Row].Len()) }),
	own("heading", "The way it faces, in degrees: 0 is +x, 90 is +y.", expr.Number,
		func(c ecs.Call) expr.Value { return expr.NumberOf(c.Table.Heading[c.Row].Degrees()) }),
	own("touching_wall", "Whether a wall or the edge stopped or turned it in its latest move.", expr.Bool,
		func(c ecs.Call) expr.Value { return expr.BoolOf(c.Table.Contact != nil && c.Table.Contact[c.Row].Wall) }),
	own("self", "The NPC itself, as a target.", expr.NPC, func(c ecs.Call) expr.Value { return c.ID().Value() }),
	own("id", "Its number. Ids count up from 1, and those of things apart.", expr.Number, func(c ecs.Call) expr.Value { return expr.NumberOf(float64(c.ID() % ecs.Shared)) }),
	own("name", "Its name.", expr.Text, func(c ecs.Call) expr.Value { return expr.TextOf(c.World.Name(c.ID())) }),
	own("kind", "The name of its kind.", expr.Text, func(c ecs.Call) expr.Value { return expr.TextOf(ask(c.Agent).Kind.Name) }),
	own("state", "The names of its active states and actions, joined by /.", expr.Text,
		func(c ecs.Call) expr.Value { return expr.TextOf(c.Program.State(c.Slots)) }),
	own("carrying", "The first of the things that it carries, or false.", expr.Target, func(c ecs.Call) expr.Value { return ask(c.Agent).Carrying(nil) }),
	own("carrier", "Who carries this thing, or false.", expr.Target, func(c ecs.Call) expr.Value {
		return c.Env.Current(ask(c.Agent).Carrier(c.ID()).Value())
	}),
	own("controlled", "Whether a person steers it.", expr.Bool, func(c ecs.Call) expr.Value {
		return expr.BoolOf(ask(c.Agent).Controlled())
	}),
}

// ofSlot makes a name for something true of the state or action that the expression belongs to.
func ofSlot(name, doc string, holds func(s *decide.Slot) bool) ecs.Function {
	return own(name, doc, expr.Bool, func(c ecs.Call) expr.Value {
		s := c.Focused(c.Site.Focus)
		return expr.BoolOf(s != nil && holds(s))
	})
}

var activity = []ecs.Function{
	ofSlot("arrived", "Whether the NPC is where this state or action goes.", func(s *decide.Slot) bool { return s.Arrived && s.Going() }),
	ofSlot("done", "Whether this state or action is done.", func(s *decide.Slot) bool { return s.Status == decide.Done }),
	ofSlot("failed", "Whether this state or action has failed.", func(s *decide.Slot) bool { return s.Status == decide.Failed }),
	own("timer", "Seconds in this state or action.", expr.Number, func(c ecs.Call) expr.Value {
		if s := c.Focused(c.Site.Focus); s != nil && s.Node != 0 {
			return expr.NumberOf(float64(c.Now-s.Since) / c.Rate)
		}
		return expr.NumberOf(0)
	}),
	own("target", "What the claim, or else the go, of this state or action chose on entry.", expr.Target,
		func(c ecs.Call) expr.Value { return c.Target(c.Site.Focus) }),
	own("result", "The data with which the game has answered the perform of this state or action; else false.", expr.Any,
		func(c ecs.Call) expr.Value { return c.Result(c.Site.Focus) }),
	{
		Name: "in_state", Doc: "Whether a state or action of that name is active in an NPC.", Result: expr.Bool,
		Args: []ecs.Arg{target("npc"), {Name: "state", Type: expr.Text, Names: ecs.NamesState}},
		Call: func(c ecs.Call) expr.Value {
			id := ecs.IDOf(chosen(c, 0))
			if id == 0 {
				return expr.False
			}
			other := ask(c.Agent).View(id, c.Site.Pos)
			return expr.BoolOf(other.Program.InState(other.Slots, c.Args[1].Text()))
		},
	},
	{
		Name: "progress", Doc: "The laps of a route that the NPC has done, with a fraction.", Result: expr.Number,
		Args: []ecs.Arg{{Name: "route", Type: expr.Route}}, Personal: always,
		Call: func(c ecs.Call) expr.Value {
			t, row := ask(c.Agent).Own()
			if t.Progress == nil {
				return expr.NumberOf(0)
			}
			for _, p := range t.Progress[row].Routes {
				if int(p.Route) == c.Args[0].Index() {
					return expr.NumberOf(ask(c.Agent).Scene.Routes[p.Route].Lane.Laps(p.Legs))
				}
			}
			return expr.NumberOf(0)
		},
	},
}
