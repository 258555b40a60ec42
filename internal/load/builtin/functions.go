// Package builtin holds the functions and steering behaviours that every script has. They are plain
// [ecs.Function] and [ecs.Behaviour] values, like those that a Go program can add.
package builtin

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// Functions returns the built-ins of expressions.
func Functions() []ecs.Function {
	return slices.Concat(clock, oneself, activity, whereabouts, perception, chance, arithmetic, statistics)
}

// ask returns all the questions of the engine, of which an [ecs.Agent] shows a few.
func ask(a *ecs.Agent) agent.Questions { return agent.Of(&a.Env).Ask }

// UsesSightings reports whether the built-in of that name reads what the sight system has recorded of its target.
func UsesSightings(name string) bool { return name == "sees" || name == "last_seen" }

// ReadsOnlyBody reports whether the bare built-in of that name needs no more of an NPC than its [model.BodyPart].
func ReadsOnlyBody(name string) bool {
	return slices.Contains([]string{"x", "y", "here", "speed", "self", "id", "name", "kind", "carrier"}, name)
}

func always(int) bool { return true }

// withFewer is for a function that is about the NPC itself unless it has at least count arguments.
func withFewer(count int) func(int) bool { return func(args int) bool { return args < count } }

func number(name string) ecs.Arg { return ecs.Arg{Name: name, Type: expr.Number} }
func target(name string) ecs.Arg { return ecs.Arg{Name: name, Type: expr.Target} }

func optional(arg ecs.Arg) ecs.Arg {
	arg.Optional = true
	return arg
}

var kind = ecs.Arg{Name: "kind", Type: expr.Group}

// chosen returns the one thing that an argument stands for, or false.
// anyOf is a target for which a kind stands for all its members.
var anyOf = ecs.Arg{Name: "target", Type: expr.Target, AnyMember: true}

func chosen(c ecs.Call, arg int) expr.Value { return c.Choose(c.Args[arg], false, c.Site.Pos) }

func groupOf(c ecs.Call) *model.Group { return ask(c.Agent).Scene.Groups[c.Args[0].Index()] }
