package agent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
)

// Commands is what an NPC, or a Go program, does to others and to the world. Each command is queued as a [state.Effect],
// and systems/effects.go applies it. A wrong one is a script error at the given line.
type Commands struct{ *Context }

// Queue adds an effect of the NPC's.
func (c Commands) Queue(e state.Effect) {
	if e.Variable != nil && e.Target.Type() == expr.Point && e.Value.Type() != expr.Number {
		expr.Fail(e.Pos, "%s is a ground value and holds only numbers, not %s", e.Variable.Name, expr.Describe(&c.Env, e.Value))
	}
	e.By = c.ID()
	c.Ledger.Add(storedBytes(&e), e.Pos)
	effects := *c.effects
	if len(effects) == cap(effects) { // append grows a long list by small steps, and leaves much garbage
		effects = slices.Grow(effects, len(effects))
	}
	if *c.effects = append(effects, e); len(*c.effects)%effectsPerCheck == 0 {
		c.checkQueued(&e)
	}
}

// storedBytes is what an effect counts as in the ledger.
func storedBytes(e *state.Effect) int {
	if e.Message != nil {
		return state.MessageBytes(e.Message)
	}
	return e.Value.Size()
}

// effectsPerCheck is how many effects a context queues between two looks at the total of all workers.
const effectsPerCheck = 4096

// checkQueued keeps effects from filling the memory before the settle phase holds each sort to its own limit.
func (c Commands) checkQueued(e *state.Effect) {
	limits, queued := &c.Scene.Limits, len(c.sharedEffects.Pending)
	if c.effects != &c.sharedEffects.Pending {
		queued += int(c.sharedEffects.Buffered.Add(effectsPerCheck))
	}
	if queued <= limits.Messages+limits.Spawns+4*c.Roster.Living()+effectsPerCheck {
		return
	}
	if e.Type == state.Spawn {
		panic(e.Pos.LimitErrorf("spawning passes the limit of %d NPCs in one tick (limits: spawns)", limits.Spawns))
	}
	panic(e.Pos.LimitErrorf("more than the limit of %d messages and changes are sent to others in one tick (limits: messages)", limits.Messages))
}

// Change sets, or adds to, a value of an NPC, a thing or a place, or a ground value. With no target it does nothing.
func (c Commands) Change(npc expr.Value, name string, value expr.Value, add bool, at expr.Pos) {
	if npc = c.Ask.Choose(npc, false, at); !npc.Truthy() {
		return
	}
	holder, variable := c.variableOf(npc, name, at)
	e := state.Effect{Type: state.Set, Target: holder, Value: value, Variable: variable, Pos: at}
	if add {
		e.Type = state.Add
	}
	c.Queue(e)
}

// variableOf returns the need, var or entry of a var of a chosen target that is to be changed, and who holds it.
// A ground value is held by the point in the middle of its cell.
func (c Commands) variableOf(target expr.Value, name string, at expr.Pos) (expr.Value, *expr.Variable) {
	if id := ecs.IDOf(target); id != 0 {
		if v := c.KindOf(id).Variable(name); v != nil {
			return target, v
		}
	}
	if index := c.Ask.groundValueOf(target, name); index >= 0 {
		return expr.PointOf(c.Ask.cellCenter(c.Ask.Locate(target))), &c.Scene.Ground[index].Variable
	}
	holder := c.Scene.HolderOf(target)
	if holder == 0 && target.Type() == expr.Place {
		expr.Fail(at, "%s has no %s to change; give it values: { %[2]s: 0 } in the scene", expr.Describe(&c.Env, target), name)
	} else if holder == 0 && len(c.Scene.Ground) > 0 {
		_, err := c.Scene.FindGroundValue(name)
		expr.Fail(at, "%v", err)
	} else if holder == 0 {
		expr.Fail(at, "%s is not an NPC, so it has no %s to change", expr.Describe(&c.Env, target), name)
	}
	whole, _, _ := strings.Cut(name, ".")
	return holder.Value(), VariableOf(c.KindOf(holder), whole, at).Entry(name)
}

// Carry has an NPC pick a thing up, or drop it.
func (c Commands) Carry(npc, thing ecs.ID, pickUp bool, at expr.Pos) {
	e := state.Effect{Type: state.Drop, Target: thing.Value(), Value: npc.Value(), Pos: at}
	if pickUp {
		e.Type = state.PickUp
	}
	c.Queue(e)
}

// Send sends a message, to arrive after delay seconds and in the next tick at the earliest.
// It fills in the message's Sender, From and Due.
func (c Commands) Send(m ecs.Message, delay float64) {
	if c.Table != nil {
		m.From = c.Position()
	}
	c.post(m, delay)
}

// post is Send for a message that has its From.
func (c Commands) post(m ecs.Message, delay float64) {
	m.Sender, m.Due = cmp.Or(m.Sender, c.ID()), max(c.After(delay), c.Now+1)
	kept := c.Worker.messages.New()
	*kept = m
	c.Queue(state.Effect{Type: state.Send, Message: kept, Pos: m.Pos})
}

// Say shows a text over the NPC.
func (c Commands) Say(text string, at expr.Pos) {
	c.Queue(state.Effect{Type: state.Say, Value: expr.TextOf(text), Pos: at})
}

// Kill ends the life of an NPC or a thing.
func (c Commands) Kill(npc ecs.ID, reason string, at expr.Pos) {
	c.Queue(state.Effect{Type: state.Kill, Target: npc.Value(), Value: expr.TextOf(reason), Pos: at})
}

// Spawn adds an NPC or a thing. Values is nil, or a table of needs and vars.
func (c Commands) Spawn(k *model.Kind, where geom.Vec, values expr.Value, motion ecs.Motion, at expr.Pos) {
	for _, entry := range values.Entries() {
		VariableOf(k, entry.Key.Text(), at)
	}
	c.Queue(state.Effect{Type: state.Spawn, Slot: int32(k.Index), Target: expr.PointOf(where), Value: values, Pos: at})
	if heading := cmp.Or(motion.Heading.Unit(), motion.Velocity.Unit()); heading != (geom.Vec{}) {
		c.Queue(state.Effect{Type: state.Launch, Target: expr.PointOf(motion.Velocity), Value: expr.PointOf(heading), Pos: at})
	}
}

// Move puts an NPC or a thing at a point.
func (c Commands) Move(npc ecs.ID, to geom.Vec, at expr.Pos) {
	c.Queue(state.Effect{Type: state.Move, Target: npc.Value(), Value: expr.PointOf(to), Pos: at})
}

// Paint gives the cell at a point the terrain with that name.
func (c Commands) Paint(where geom.Vec, terrain string, at expr.Pos) {
	index, err := c.Scene.Terrain(terrain)
	if err != nil {
		expr.Fail(at, "%v", err)
	}
	if c.World.Space.Edges == space.Wrap {
		where, _ = c.World.Space.Confine(where, geom.Vec{}, 0)
	}
	c.Queue(state.Effect{Type: state.Paint, Target: expr.PointOf(where), Slot: int32(index), Pos: at})
}
