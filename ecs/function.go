package ecs

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// Function is a built-in of expressions. Lua functions have it too, as a method or a field of self.
type Function struct {
	Name, Doc string
	// Bare makes it a name without brackets, such as `time`.
	Bare   bool
	Args   []Arg
	Result expr.Type
	// Personal is whether it is about the NPC that asks, so that a watch cannot use it.
	Personal func(args int) bool
	// Reads is what it reads of other NPCs, besides the positions of any that it is given as targets.
	Reads Reading
	// Call must read only, and only through the agent. It runs on many goroutines at once.
	Call func(c Call) expr.Value
}

// Arg is an argument of a [Function]. One of type Target may be a group, from which [Questions.Choose] picks.
type Arg struct {
	Name     string
	Type     expr.Type
	Optional bool
	// Many lets the last argument repeat.
	Many bool
	// AnyMember tells that a kind given for this target stands for all its members. Otherwise, within an action
	// whose `go` or `claim` has chosen one of them, the function is given that one.
	AnyMember bool
	// Names is what a text argument is the name of, so that its spelling is checked at load.
	Names Naming
}

// Naming is what a text argument names.
type Naming uint8

// What a text can name. A value or a state is one of the NPCs that the first argument stands for.
const (
	NamesNothing Naming = iota
	NamesValue
	NamesState
	NamesMessage
)

// Arg returns the description of argument i, counted from 0, and whether the function takes that many.
func (f *Function) Arg(i int) (Arg, bool) {
	if last := len(f.Args) - 1; i > last {
		if last < 0 || !f.Args[last].Many {
			return Arg{}, false
		}
		return f.Args[last], true
	}
	return f.Args[i], true
}

// Takes reports whether the function can be called with that many arguments.
func (f *Function) Takes(count int) bool {
	if count < len(f.Args) {
		return f.Args[count].Optional
	}
	_, ok := f.Arg(max(count-1, 0))
	return ok || count == 0
}

// Usage writes how the function is called, such as "count(kind [, radius])".
func (f *Function) Usage() string {
	usage := ""
	for i, arg := range f.Args {
		text := [...]string{"", ", "}[min(i, 1)] + arg.Name
		if arg.Many {
			text += ", ..."
		}
		if arg.Optional {
			text = [...]string{"[", " ["}[min(i, 1)] + text + "]"
		}
		usage += text
	}
	return f.Name + "(" + usage + ")"
}

// Call is one use of a [Function]. Its arguments have the declared types.
type Call struct {
	*Agent
	Site *Site
	Args []expr.Value
}

// Site is where a call is written.
type Site struct {
	Pos   expr.Pos
	Focus decide.Focus
	// Dice tells this call's random numbers from those of any other.
	Dice geom.Dice
}

// Roll returns dice that depend only on the seed, the NPC, the tick, the call's site and who is being weighed.
func (c Call) Roll() geom.Dice {
	dice := c.Dice(c.Site.Dice)
	for i := range c.Locals {
		if local := &c.Locals[i]; local.Type() == expr.Nil {
			continue
		} else if p := local.Point(); local.Type() == expr.Point {
			dice = dice.With(math.Float64bits(p.X)).With(math.Float64bits(p.Y))
		} else if local.Truthy() {
			dice = dice.With(uint64(local.Index()))
		}
	}
	return dice
}

// Fail ends the NPC's turn with a script error at the call's line.
func (c Call) Fail(format string, args ...any) { expr.Fail(c.Site.Pos, format, args...) }
