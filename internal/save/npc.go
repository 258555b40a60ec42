package save

import (
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/expr"
)

// npc codes the components of one NPC or thing. Its kind says how many needs, vars and notes it has.
func (c *coder) npc(t *ecs.Table, row int) {
	c.vec(&t.Position[row])
	c.vec(&t.Velocity[row])
	c.vec(&t.Heading[row])
	of := &c.of.kinds[t.Kind.Index]
	for _, i := range of.needs {
		c.number(&t.Needs[row].Values[i])
		c.require(!math.IsNaN(t.Needs[row].Values[i]), "a need")
	}
	for _, i := range of.vars {
		c.value(&t.Vars[row].Values[i])
	}
	c.brain(t, row)
	if t.Path != nil {
		c.pathRequest(t, row)
	}
	if t.Contact != nil && c.version >= 2 {
		c.bool(&t.Contact[row].Wall)
	}
	c.progress(rowOf(t.Progress, row))
	c.senses(rowOf(t.Senses, row))
	if states := c.solids.In(t); c.version >= 2 && c.flag(states != nil) {
		c.solid(rowOf(states, row))
	}
}

// rowOf returns a component, or an empty one if the NPC lacks it. Who has which is no part of the format.
func rowOf[T any](column []T, row int) *T {
	if column == nil {
		return new(T)
	}
	return &column[row]
}

func (c *coder) goal(goal *expr.Flat) {
	v := goal.Value()
	c.value(&v)
	c.require(v.Type() == expr.Nil || v.Type().IsTarget() && v.Type() != expr.Group, "where an NPC is going")
	if c.mode == reading {
		*goal = v.Flat()
	}
}

func (c *coder) pathRequest(t *ecs.Table, row int) {
	const part = "where an NPC is going"
	request, brain := &t.Path[row], c.w.Scene.KindOf(t).Brain
	lost := c.of.kinds[t.Kind.Index].lost
	if lost {
		request = new(ecs.PathRequest)
	}
	if c.goal(&request.Goal); request.Goal.Type == expr.Nil {
		return
	}
	c.finite(&request.Within)
	if lost {
		c.skipNode()
	} else if n := c.node(brain, brain.Nodes[request.Node], &c.of.kinds[t.Kind.Index]); c.mode == reading {
		c.require(n != nil && n.Action != nil && t.Brain[row].Slots[n.Slot].Node == n.ID, part)
		request.Node, request.Slot = n.ID, int16(n.Slot)
	}
	c.bool(&request.Arrived)
	hasWay := c.flag(request.Way != nil)
	c.require(hasWay == (c.w.Grid != nil || c.w.Graph != nil), part)
	if !hasWay {
		return
	}
	if c.mode == reading {
		request.Way = &ecs.Way{}
	}
	c.way(request.Way)
}

func (c *coder) way(way *ecs.Way) {
	c.tick(&way.Asked)
	c.vec(&way.To)
	c.points(&way.Points)
	c.vec(&way.From)
	integer(c, &way.Next, max(len(way.Points)-1, 0), "a path")
	if c.version >= 2 {
		c.bool(&way.Partial)
		c.require(!way.Partial || len(way.Points) > 0, "a path")
	}
}

func (c *coder) progress(progress *ecs.Progress) {
	for i := range list(c, &progress.Routes, 9) {
		along := &progress.Routes[i]
		integer(c, &along.Route, int32(len(c.w.Scene.Routes)-1), "a route")
		c.tick(&along.Followed)
		c.finite(&along.Legs)
	}
}

func (c *coder) senses(senses *ecs.Senses) {
	c.sightings(&senses.Seen)
	c.sightings(&senses.Coming)
	for i := range list(c, &senses.Inbox, 2) {
		c.message(&senses.Inbox[i].Message)
		c.tick(&senses.Inbox[i].Tick)
	}
}

func (c *coder) sightings(sightings *[]ecs.Sighting) {
	for i := range list(c, sightings, 18) {
		s := &(*sightings)[i]
		c.id(&s.ID)
		c.require(s.ID != 0, "an NPC's id")
		c.tick(&s.Tick)
		c.vec(&s.At)
	}
}
