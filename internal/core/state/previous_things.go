package state

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
)

// keepThings makes sure that a copy of things has those parts, and has them kept up to date from now on.
// The changes so far must have been taken up.
func (p *Previous) keepThings(c *Copy, parts model.Parts) {
	switch {
	case parts&^c.kept != 0:
		c.kept, c.members = c.kept|parts, -1
		if p.copyBodies(c); c.kept > model.BodyPart {
			p.copyValues(c, c.kept)
		}
	case c.kind.Thing.Drifts && parts&model.NeedsPart != 0:
		p.copyValues(c, model.NeedsPart)
	}
}

// copyChanges brings the copies that are kept up to date with the things that have been noted since.
func (p *Previous) copyChanges() {
	if p.changes.undone { // an id may have been given again, to a thing of another kind
		p.changes.undone, p.changes.copied = false, len(p.changes.now)
		for i := range p.copies {
			p.copies[i].kept = 0
		}
	}
	for _, id := range p.changes.now[p.changes.copied:] {
		if c := &p.copies[p.roster.KindIndex(id)]; c.kept != 0 {
			p.copyThing(c, id)
		}
	}
	p.changes.copied = len(p.changes.now)
}

func (p *Previous) copyThing(c *Copy, id ecs.ID) {
	i := int(p.rows.Get(id))
	listed := i < c.Len() && c.Identity[i].ID == id
	t, row := p.tables.Locate(id)
	switch {
	case t == nil && listed:
		c.Identity[i].ID = 0
		c.Index.Remove(i)
		if c.Removed++; c.Removed > 16+c.Len()/4 {
			c.kept = 0 // it is made afresh, without them
		}
		return
	case t == nil:
		return
	case !listed && c.kept > model.BodyPart && c.Len() == len(c.Needs):
		c.kept = 0 // it is made afresh, with more room
		return
	case !listed: // births are noted in order of id, so the rows stay in that order
		i = c.Len()
		c.Identity, c.Position, c.Velocity = append(c.Identity, ecs.Identity{ID: id}), append(c.Position, t.Position[row]), append(c.Velocity, geom.Vec{})
		p.rows.Set(id, int32(i))
		c.Index.Update(c.Position, i)
	case c.Position[i] != t.Position[row]:
		c.Position[i] = t.Position[row]
		c.Index.Update(c.Position, i)
	}
	c.copyRow(i, t, row, c.kept)
}
