package state

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/prefetch"
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
)

// Previous is a copy of the NPCs as the previous tick left them, with a neighbour index. During a tick all that an NPC
// learns of others comes from here, so the order of their turns cannot matter. Of each kind it holds only what is read.
//
// Between ticks NPCs are read directly, and a kind's bodies are copied only when somebody searches among them.
// The copy of things is kept, and only those that have changed are copied again; see previous_things.go.
type Previous struct {
	space   space.World
	clock   *Clock
	roster  *Roster
	tables  *TableIndex
	changes *Changes

	copies []Copy      // by Kind.Index
	rows   ByID[int32] // each one's row in its kind's copy
	// lastNPC and lastThing are the latest that were there when the tick began.
	lastNPC, lastThing ecs.ID
}

// Copy is one kind's NPCs, in order of id. Only the columns of the parts that were copied may be read.
// In a copy of things, a row whose id is 0 is one that has been removed.
type Copy struct {
	ecs.Table
	// Index finds rows by position.
	Index space.Index
	// Removed counts the rows whose id is 0.
	Removed int
	// Version changes whenever the copy is made again.
	Version int

	kind    *model.Kind
	parts   model.Parts // that have been copied in this tick
	kept    model.Parts // of things: the parts that are kept up to date
	members int         // the version of the roster's list that Identity is from
	stamp   int         // the Clock's, when it was made
	needs   []float64
	vars    []expr.Value
	slots   []decide.Slot
}

func newPrevious(scene *model.Scene, clock *Clock, roster *Roster, tables *TableIndex, changes *Changes) *Previous {
	p := &Previous{space: scene.Space, clock: clock, roster: roster, tables: tables, changes: changes, copies: make([]Copy, len(scene.Kinds))}
	for i, k := range scene.Kinds {
		p.copies[i].kind, p.copies[i].members = k, -1
	}
	return p
}

// Capture copies what is read of each kind, or with everything all of it. It begins a tick.
func (p *Previous) Capture(everything bool) {
	p.lastNPC, p.lastThing = p.roster.lastNPC, p.roster.lastThing
	p.copyChanges()
	p.changes.beginTick()
	for i := range p.copies {
		c := &p.copies[i]
		if c.parts = c.kind.Copied; everything {
			c.parts, c.kept = model.AllParts, 0
		}
		if c.kind.Thing != nil {
			p.keepThings(c, c.parts)
			continue
		}
		if c.parts != 0 {
			p.copyBodies(c)
		}
		if c.parts > model.BodyPart {
			p.copyValues(c, c.parts)
		}
	}
}

// CaptureBodies makes sure that a kind's bodies are copied in this tick. It is for a system that runs before any has moved.
func (p *Previous) CaptureBodies(k *model.Kind) *Copy {
	c := &p.copies[k.Index]
	if c.parts == 0 {
		if c.parts = model.BodyPart; k.Thing != nil {
			p.keepThings(c, c.parts)
		} else {
			p.copyBodies(c)
		}
	}
	return c
}

// Of returns the copy of a kind's bodies.
func (p *Previous) Of(k *model.Kind) *Copy {
	c := &p.copies[k.Index]
	if p.clock.Ticking {
		c.require(model.BodyPart)
	} else if k.Thing != nil {
		p.copyChanges()
		p.keepThings(c, model.BodyPart)
	} else if c.stamp != p.clock.Stamp || c.members != p.roster.kinds[k.Index].version {
		p.copyBodies(c)
	}
	return c
}

// Row returns an NPC's row in the copy that [Previous.Of] gives for its kind, or [space.Nobody] if it was spawned in this tick.
func (p *Previous) Row(id ecs.ID) int {
	if p.clock.Ticking && p.isNew(id) {
		return space.Nobody
	}
	return int(*p.rows.at(id))
}

// Locate returns the table and row from which others read those parts of a living NPC. That is its own table between
// ticks, and in the tick in which it is spawned.
func (p *Previous) Locate(id ecs.ID, parts model.Parts) (t *ecs.Table, row int) {
	if !p.clock.Ticking || p.isNew(id) {
		return p.tables.Locate(id)
	}
	c := &p.copies[p.roster.KindIndex(id)]
	c.require(parts)
	return &c.Table, int(*p.rows.at(id))
}

// Prefetch starts to load the position and the velocity that [Previous.Locate] would give for an id, if any.
func (p *Previous) Prefetch(id ecs.ID) {
	if c, row := &p.copies[p.roster.KindIndex(id)], int(p.rows.Get(id)); row < len(c.Position) {
		prefetch.Of(&c.Position[row])
		prefetch.Of(&c.Velocity[row])
	}
}

// Value returns a living NPC's need or var as others read it. A var may hold an NPC that has died.
func (p *Previous) Value(id ecs.ID, v *expr.Variable) expr.Value {
	if !p.clock.Ticking || p.isNew(id) {
		t, row := p.tables.Locate(id)
		if v.IsNeed {
			return expr.NumberOf(t.Needs[row].Values[v.Index])
		}
		return t.Vars[row].Values[v.Index]
	}
	c, row := &p.copies[p.roster.KindIndex(id)], int(*p.rows.at(id))
	if v.IsNeed {
		c.require(model.NeedsPart)
		return expr.NumberOf(c.needs[row*len(c.kind.Needs)+v.Index])
	}
	c.require(model.VarsPart)
	return c.vars[row*c.kind.VarSlots()+v.Index]
}

func (p *Previous) isNew(id ecs.ID) bool { return id > p.lastNPC && !id.IsThing() || id > p.lastThing }

func (c *Copy) require(parts model.Parts) {
	if c.parts&parts != parts {
		panic(undeclaredRead{c.kind})
	}
}

// undeclaredRead is the fault of a Go function, behaviour or system that reads more than it has declared.
type undeclaredRead struct{ kind *model.Kind }

func (u undeclaredRead) Error() string {
	return "it reads NPCs of the kind " + u.kind.Name + ", and has not declared that; raise its Reads"
}

func (p *Previous) copyBodies(c *Copy) {
	moved := p.listMembers(c)
	for _, t := range p.tables.TablesOf(c.kind) {
		positions, velocities := t.Position[:t.Len()], t.Velocity[:t.Len()]
		for row, identity := range t.Identity {
			i := *p.rows.at(identity.ID)
			moved = moved || c.Position[i] != positions[row]
			c.Position[i], c.Velocity[i] = positions[row], velocities[row]
		}
	}
	if moved {
		c.Index.Build(p.space, c.Position)
	}
	c.stamp = p.clock.Stamp
	c.Version++
}

// listMembers gives a copy a row for each living NPC, and reports whether they are others than before.
func (p *Previous) listMembers(c *Copy) bool {
	version := p.roster.kinds[c.kind.Index].version
	if c.members == version {
		return false
	}
	members := p.roster.Members(c.kind)
	c.members, c.Kind = version, p.tables.kinds[c.kind.Index]
	c.Identity, c.Position, c.Velocity = slab.Resized(c.Identity, len(members)), slab.Resized(c.Position, len(members)), slab.Resized(c.Velocity, len(members))
	c.Removed = 0
	for i, id := range members {
		c.Identity[i].ID = id
		p.rows.Set(id, int32(i))
	}
	return true
}

func (p *Previous) copyValues(c *Copy, parts model.Parts) {
	c.makeRoom()
	for _, t := range p.tables.TablesOf(c.kind) {
		for row, identity := range t.Identity {
			c.copyRow(int(*p.rows.at(identity.ID)), t, row, parts)
		}
	}
}

func (c *Copy) copyRow(i int, t *ecs.Table, row int, parts model.Parts) {
	if parts&model.NeedsPart != 0 {
		copyFew(c.needs, i, t.Needs[row].Values)
	}
	if parts&model.VarsPart != 0 && t.Vars != nil {
		copyFew(c.vars, i, t.Vars[row].Values)
	}
	if parts&model.BrainPart != 0 {
		if c.Heading[i] = t.Heading[row]; t.Contact != nil {
			c.Contact[i] = t.Contact[row]
		}
		copyFew(c.slots, i, t.Brain[row].Slots)
	}
}

// copyFew copies one row of a block. For a few items a loop is faster than copy.
func copyFew[T any](block []T, row int, items []T) {
	block = block[row*len(items):][:len(items)]
	for i := range items { //nolint:staticcheck // see above
		block[i] = items[i]
	}
}

// makeRoom grows the columns of values. Their rows point into one block each, so both grow together, and lose what they held.
func (c *Copy) makeRoom() {
	if len(c.Needs) >= c.Len() {
		return
	}
	room, needs, vars, slots := c.Len()+c.Len()/4+4, len(c.kind.Needs), c.kind.VarSlots(), c.kind.Brain.Slots
	c.needs, c.vars, c.slots = make([]float64, room*needs), make([]expr.Value, room*vars), make([]decide.Slot, room*slots)
	c.Heading, c.Needs, c.Vars, c.Brain = make([]geom.Vec, room), make([]ecs.Needs, room), make([]ecs.Vars, room), make([]ecs.Brain, room)
	if c.kind.Thing == nil {
		c.Contact = make([]ecs.Contact, room)
	}
	for i := range room {
		c.Needs[i].Values, c.Vars[i].Values = c.needs[i*needs:][:needs], c.vars[i*vars:][:vars]
		c.Brain[i].Slots = c.slots[i*slots:][:slots]
	}
}
