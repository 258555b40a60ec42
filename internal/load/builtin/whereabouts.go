package builtin

import (
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
)

var whereabouts = []ecs.Function{
	ofPair("distance", "The distance to a target; infinite if there is none.", expr.NumberOf(math.Inf(1)), oneMember,
		func(q agent.Questions, from, to expr.Value) expr.Value {
			return expr.NumberOf(q.World.Space.Dist(q.Locate(from), q.Locate(to)))
		}),
	ofPair("bearing", "The direction to a target, in degrees; 0 if there is none.", expr.NumberOf(0), oneMember,
		func(q agent.Questions, from, to expr.Value) expr.Value {
			return expr.NumberOf(q.World.Space.Offset(q.Locate(from), q.Locate(to)).Degrees())
		}),
	ofPair("at", "Whether the NPC is inside a place, or touches another target with no wall between; for a kind, any member.", expr.False, wholeGroup, isAt),
	ofPair("reachable", "Whether there is a way to a target; for a kind, to any member.", expr.False, wholeGroup, isReachable),
	ofPair("path_cost", "The cost of the cheapest way to a target; infinite if there is none.", expr.NumberOf(math.Inf(1)), wholeGroup, pathCost),
	ofPair("clear", "Whether nothing opaque is between the NPC and a target, at any range.", expr.False, oneMember,
		func(q agent.Questions, from, to expr.Value) expr.Value { return expr.BoolOf(q.IsClear(from, to)) }),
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

func isAt(q agent.Questions, from, to expr.Value) expr.Value {
	if to.Type() == expr.Group && q.Scene.Groups[to.Index()].By == nil {
		return expr.BoolOf(q.IsAtAny(from, q.Scene.Groups[to.Index()]))
	}
	to = memberFrom(q, from, to, nil)
	return expr.BoolOf(to.Truthy() && q.IsNear(from, to, -1))
}

func isReachable(q agent.Questions, from, to expr.Value) expr.Value {
	hasWay := func(goal expr.Value) bool { return goal.Truthy() && q.HasWay(from, goal) }
	return expr.BoolOf(hasWay(memberFrom(q, from, to, nil)) || to.Type() == expr.Group && memberFrom(q, from, to, hasWay).Truthy())
}

// pathCost takes a kind for the member that `go` would choose, which is one that there is a way to.
func pathCost(q agent.Questions, from, to expr.Value) expr.Value {
	if to = memberFrom(q, from, to, func(goal expr.Value) bool { return q.HasCost(from, goal) }); !to.Truthy() {
		return expr.NumberOf(math.Inf(1))
	}
	return expr.NumberOf(q.PathCost(from, to))
}

// memberFrom returns the target to or, if that is a group, the member that from would choose among those that accept, which may be nil, agrees to.
func memberFrom(q agent.Questions, from, to expr.Value, accept func(member expr.Value) bool) expr.Value {
	if to.Type() != expr.Group {
		return to
	}
	if accept == nil && from == q.ID().Value() {
		return q.Choice(q.Scene.Groups[to.Index()])
	}
	return q.Pick(q.Scene.Groups[to.Index()], agent.Viewpoint{At: q.Locate(from), Except: from, Reach: math.Inf(1)}, accept)
}

// What a function of two targets is given for a group in second place: the member that the first would choose, or the group.
const oneMember, wholeGroup = true, false

// ofPair makes a function of the NPC, or of a first target, and of a second. It gives missing if either is none.
func ofPair(name, doc string, missing expr.Value, choose bool, call func(q agent.Questions, from, to expr.Value) expr.Value) ecs.Function {
	return ecs.Function{
		Name: name, Doc: doc + " With two targets: from the first to the second.", Result: missing.Type(),
		Args: []ecs.Arg{target("target"), optional(target("second"))}, Personal: withFewer(2),
		Call: func(c ecs.Call) expr.Value {
			q, from, to := ask(c.Agent), c.ID().Value(), c.Args[0]
			if len(c.Args) == 2 {
				if from, to = q.Choose(to, false, c.Site.Pos), c.Args[1]; !from.Truthy() {
					return missing
				}
			}
			if choose && to.Type() == expr.Group {
				to = memberFrom(q, from, to, nil)
			}
			if !to.Truthy() {
				return missing
			}
			return call(q, from, to)
		},
	}
}
