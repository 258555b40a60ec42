package ecs

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// Agent is how a function, a behaviour or a job reaches the world on behalf of one NPC. Each worker has its own.
type Agent struct {
	*Context
	Questions
	Commands
}

// AgentOf returns the agent of the NPC whose turn it is, for an added node.
func AgentOf(r *decide.Run) *Agent { return r.Host.(interface{ Agent() *Agent }).Agent() }

// Context is the NPC for which expressions are evaluated.
type Context struct {
	// Run has the Env to evaluate an expression in, and the NPC's notes.
	decide.Run
	World *World
	// Table and Row are the NPC's. For a scene's own expressions, such as a watch, Table is nil.
	Table *Table
	Row   int
	// Message is the one being handled, or that `heard` last found in this turn.
	Message *Message
}

// Bind makes it the context of another row of its table.
func (c *Context) Bind(row int) {
	t := c.Table
	c.Row, c.Needs, c.Slots = row, t.Needs[row].Values, t.Brain[row].Slots
	if t.Vars != nil || t.Memory != nil || t.Senses != nil {
		c.bindOptional(t, row)
	}
}

func (c *Context) bindOptional(t *Table, row int) {
	if t.Vars != nil {
		c.Vars = t.Vars[row].Values
	}
	if t.Memory != nil {
		c.Memory = t.Memory[row].Notes
	}
	c.Message = nil
}

// ID returns the NPC's id, or 0.
func (c *Context) ID() ID {
	if c.Table == nil {
		return 0
	}
	return c.Table.Identity[c.Row].ID
}

// Position returns where the NPC is or, while it plans, where it would be.
func (c *Context) Position() geom.Vec {
	if c.Imagined != nil {
		return *c.Imagined
	}
	return c.Table.Position[c.Row]
}

// Dice returns dice that depend only on the seed, the NPC, the tick and site.
func (c *Context) Dice(site geom.Dice) geom.Dice {
	return geom.Dice(c.World.Seed).With(uint64(c.ID())).With(uint64(c.Now)).With(uint64(site))
}

// Largest is the largest size, speed or coordinate. Squares and sums of such numbers stay finite.
const Largest = 1e12

// Measure evaluates a size, a speed or the like. Less than 0 counts as 0, and more than [Largest] is a script error.
func (c *Context) Measure(x *expr.Expr) float64 {
	n := x.Number(&c.Env)
	if n >= 0 && n <= Largest {
		return n
	}
	return outOfRange(x, n)
}

func outOfRange(x *expr.Expr, n float64) float64 {
	if !(n < 0) {
		expr.Fail(x.Pos, "%s is %s, where a number of at most %g is needed", x, expr.ShowNumber(n), Largest)
	}
	return 0
}

// Questions reads the world for one NPC. During a tick it reads that NPC as it is now, and all others as they were
// when the tick began, so the order of their turns cannot matter.
type Questions interface {
	GroundReader
	// Choose returns the one place, route, NPC or point that a target stands for, or false.
	// With free, it chooses among a group's members that have room for a claim. A wrong target is a script error at at.
	Choose(target expr.Value, free bool, at expr.Pos) expr.Value
	// Locate returns where a chosen target is: for a place its centre, and for a route its start.
	Locate(target expr.Value) geom.Vec
	// VelocityOf and RadiusOf return those of a chosen target, which are zero unless it is an NPC.
	VelocityOf(target expr.Value) geom.Vec
	RadiusOf(target expr.Value) float64
	// Members appends the members of a kind or group, in order of id. The NPC itself is among them, if it belongs.
	Members(into []expr.Value, group expr.Value) []expr.Value
	// Sees reports whether a point is within the NPC's range and cone, with nothing opaque between.
	Sees(p geom.Vec) bool
	// Ground returns the world as the NPC's body finds it.
	Ground() Ground
	// IsClear reports whether nothing opaque is between two chosen targets, at any range.
	IsClear(from, to expr.Value) bool
	// PathCost returns the cost of the cheapest way between two chosen targets, or infinity. The body is that of from, if
	// it is an NPC, and else the agent's. In a tick's jobs, functions and behaviours the search is charged to the scene's path_work.
	PathCost(from, to expr.Value) float64
	// Get returns an NPC's need, var or computed value, or a built-in such as "x". For another NPC it needs [ReadsAll].
	Get(npc ID, name string) (expr.Value, error)
}

// Commands changes NPCs and things. During a tick a command waits for the settle phase, where those of a [World] apply first,
// and then those of each NPC's script or [Agent] in order of id. One that is given in the settle phase applies
// before the tick ends. Between ticks a command applies at once.
//
// A command that returns an error has changed nothing.
type Commands interface {
	// Set assigns an NPC's need or var, and Add adds to it. A need stays within its bounds.
	Set(npc ID, name string, value expr.Value) error
	Add(npc ID, name string, amount float64) error
	// SetGroundValue assigns a ground value in the cell at a point, and AddGroundValue adds to it. It stays within its bounds.
	SetGroundValue(name string, at geom.Vec, value float64) error
	AddGroundValue(name string, at geom.Vec, amount float64) error
	// Send sends an NPC a message, which arrives in the next tick. Its sender is the agent's NPC, if there is one.
	Send(to ID, message string, data expr.Value) error
	// SendFrom is Send in the name of a living NPC or thing, unless sender is 0.
	SendFrom(sender, to ID, message string, data expr.Value) error
	// Broadcast sends a message from a point to all who listen for it, and are near enough.
	Broadcast(message string, data expr.Value, from geom.Vec, options BroadcastOptions) error
	// Spawn adds an NPC or a thing of one of the scene's kinds, with some of its needs and vars given.
	Spawn(kind string, at geom.Vec, values map[string]expr.Value) error
	// Launch is Spawn for one that starts in motion, or facing some way.
	Launch(kind string, at geom.Vec, values map[string]expr.Value, motion Motion) error
	// Move puts an NPC or a thing at a point, or as near it as its body fits, and at rest. A thing that is carried is put down.
	Move(npc ID, to geom.Vec) error
	// Kill ends an NPC's life. Its states are left as at any death, and `why` gives the reason.
	Kill(npc ID, reason string) error
	// Paint gives the cell at a point the terrain with that name. A point off the grid is passed over.
	Paint(at geom.Vec, terrain string) error
	// PickUp has an NPC carry a thing, unless another does by then. Drop has it put one down.
	PickUp(npc, thing ID) error
	Drop(npc, thing ID) error
}

// BroadcastOptions says who sends a broadcast, and how far it carries. With the zero value it reaches everybody.
type BroadcastOptions struct {
	// Within is the greatest distance to a hearer; 0 stands for any.
	Within float64
	// Muffle, from 0 to 1, multiplies Within for each wall on the straight line to a hearer; nil stands for 1.
	Muffle *float64
	// Sender, if not 0, is the living NPC or thing in whose name it is sent. That one does not hear it.
	Sender ID
}

// Motion is how a new NPC starts.
type Motion struct {
	Velocity geom.Vec
	// Heading is the direction that it faces, of any length. The zero vector stands for that of Velocity.
	Heading geom.Vec
}
