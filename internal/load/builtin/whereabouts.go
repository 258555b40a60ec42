package builtin

import (
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
)

var whereabouts = []ecs.Function{
	between("distance", "The distance to a target; infinite if there is none.", expr.NumberOf(math.Inf(1)),
		func(c ecs.Call, from, to expr.Value) expr.Value {
			return expr.NumberOf(c.World.Space.Dist(c.Locate(from), c.Locate(to)))
		}),
	between("bearing", "The direction to a target, in degrees; 0 if there is none.", expr.NumberOf(0),
		func(c ecs.Call, from, to expr.Value) expr.Value {
			return expr.NumberOf(c.World.Space.Offset(c.Locate(from), c.Locate(to)).Degrees())
		}),
	between("at", "Whether the NPC is inside a place, or touches another target.", expr.False,
		func(c ecs.Call, from, to expr.Value) expr.Value {
			return expr.BoolOf(ask(c.Agent).IsNear(from, to, -1))
		}),
	between("reachable", "Whether there is a way to a target.", expr.False,
		func(c ecs.Call, from, to expr.Value) expr.Value { return expr.BoolOf(ask(c.Agent).HasWay(from, to)) }),
	{
		Name: "nearest", Doc: "The nearest other member of a kind, or a group's member with the least by; false if there is none.",
		Args: []ecs.Arg{kind}, Result: expr.Target, Personal: always,
		Call: func(c ecs.Call) expr.Value { return chosen(c, 0) },
	},
	{
		Name: "count", Doc: "The members of a kind; with a radius, the others that are within it.",
		Args: []ecs.Arg{kind, optional(number("radius"))}, Result: expr.Number, Personal: func(args int) bool { return args > 1 },
		Call: func(c ecs.Call) expr.Value {
			if len(c.Args) == 1 {
				return expr.NumberOf(float64(ask(c.Agent).Count(groupOf(c))))
			}
			return expr.NumberOf(float64(ask(c.Agent).CountWithin(groupOf(c), c.Args[1].Number())))
		},
	},
	{
		Name: "free", Doc: "Whether a place or an NPC, or any of a kind, has room for a claim.",
		Args: []ecs.Arg{target("target")}, Result: expr.Bool,
		Call: func(c ecs.Call) expr.Value {
			return expr.BoolOf(ask(c.Agent).HasRoom(c.Choose(c.Args[0], true, c.Site.Pos)))
		},
	},
}

// between makes a function of the way from the NPC, or from a first target, to a target.
func between(name, doc string, missing expr.Value, call func(c ecs.Call, from, to expr.Value) expr.Value) ecs.Function {
	return ecs.Function{
		Name: name, Doc: doc + " With two targets: from the first to the second.", Result: missing.Type(),
		Args: []ecs.Arg{target("target"), optional(target("second"))}, Personal: withFewer(2),
		Call: func(c ecs.Call) expr.Value {
			from, to := c.ID().Value(), chosen(c, 0)
			if len(c.Args) == 2 {
				from, to = to, c.Args[1]
			}
			if from.Truthy() && to.Type() == expr.Group {
				view := agent.Viewpoint{At: c.Locate(from), Except: from, Reach: math.Inf(1)}
				to = ask(c.Agent).Pick(ask(c.Agent).Scene.Groups[to.Index()], view, func(expr.Value) bool { return true })
			}
			if !from.Truthy() || !to.Truthy() {
				return missing
			}
			return call(c, from, to)
		},
	}
}
