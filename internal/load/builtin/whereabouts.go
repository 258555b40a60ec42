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
	ofPair("at", "Whether the NPC is inside a place, or touches another target with no wall between; for a kind, any member.", expr.False, isAt),
	ofPair("reachable", "Whether there is a way to a target; for a kind, to any member.", expr.False, isReachable),
	ofPair("path_cost", "The cost of the cheapest way to a target; infinite if there is none.", expr.NumberOf(math.Inf(1)), pathCost),
	between("clear", "Whether nothing opaque is between the NPC and a target, at any range.", expr.False,
		func(c ecs.Call, from, to expr.Value) expr.Value {
			return expr.BoolOf(c.IsClear(from, to))
		}),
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
		Name: "free", Doc: "Whether a place, an NPC, a point or any of a kind has room for a claim.",
		Args: []ecs.Arg{anyOf}, Result: expr.Bool,
		Call: func(c ecs.Call) expr.Value {
			return expr.BoolOf(ask(c.Agent).HasRoom(c.Choose(c.Args[0], true, c.Site.Pos)))
		},
	},
}

func isAt(c ecs.Call, from, to expr.Value) expr.Value {
	q := ask(c.Agent)
	if to.Type() == expr.Group && q.Scene.Groups[to.Index()].By == nil {
		return expr.BoolOf(q.IsAtAny(from, q.Scene.Groups[to.Index()]))
	}
	to = memberFrom(c, from, to, nil)
	return expr.BoolOf(to.Truthy() && q.IsNear(from, to, -1))
}

func isReachable(c ecs.Call, from, to expr.Value) expr.Value {
	hasWay := func(goal expr.Value) bool { return goal.Truthy() && ask(c.Agent).HasWay(from, goal) }
	return expr.BoolOf(hasWay(memberFrom(c, from, to, nil)) || to.Type() == expr.Group && memberFrom(c, from, to, hasWay).Truthy())
}

// pathCost takes a kind for the member that `go` would choose, which is one that there is a way to.
func pathCost(c ecs.Call, from, to expr.Value) expr.Value {
	if to = memberFrom(c, from, to, func(goal expr.Value) bool { return ask(c.Agent).HasCost(from, goal) }); !to.Truthy() {
		return expr.NumberOf(math.Inf(1))
	}
	return expr.NumberOf(c.PathCost(from, to))
}

// memberFrom returns the target to or, if that is a group, the member that from would choose among those that accept, which may be nil, agrees to.
func memberFrom(c ecs.Call, from, to expr.Value, accept func(member expr.Value) bool) expr.Value {
	if to.Type() != expr.Group {
		return to
	}
	q := ask(c.Agent)
	if accept == nil && from == c.ID().Value() {
		return q.Choice(q.Scene.Groups[to.Index()])
	}
	return q.Pick(q.Scene.Groups[to.Index()], agent.Viewpoint{At: c.Locate(from), Except: from, Reach: math.Inf(1)}, accept)
}

// between is ofPair for a call that takes two chosen targets.
func between(name, doc string, missing expr.Value, call func(c ecs.Call, from, to expr.Value) expr.Value) ecs.Function {
	return ofPair(name, doc, missing, func(c ecs.Call, from, to expr.Value) expr.Value {
		if to = memberFrom(c, from, to, nil); !to.Truthy() {
			return missing
		}
		return call(c, from, to)
	})
}

// ofPair makes a function of the NPC, or of a first target, and of a target that may be a group.
func ofPair(name, doc string, missing expr.Value, call func(c ecs.Call, from, to expr.Value) expr.Value) ecs.Function {
	return ecs.Function{
		Name: name, Doc: doc + " With two targets: from the first to the second.", Result: missing.Type(),
		Args: []ecs.Arg{target("target"), optional(target("second"))}, Personal: withFewer(2),
		Call: func(c ecs.Call) expr.Value {
			from, to := c.ID().Value(), c.Args[0]
			if len(c.Args) == 2 {
				from, to = chosen(c, 0), c.Args[1]
			}
			if !from.Truthy() || !to.Truthy() {
				return missing
			}
			return call(c, from, to)
		},
	}
}
