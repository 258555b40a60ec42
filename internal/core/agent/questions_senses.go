package agent

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/space"
)

// Sees reports whether a point is within the NPC's range and cone, with no wall between.
func (q Questions) Sees(p geom.Vec) bool {
	w, from := q.World, q.Position()
	offset := w.Space.Offset(from, p)
	distance := offset.Len()
	if !(distance <= q.Kind.Senses.Range.Number(&q.Env)) {
		return false
	}
	if angle := q.Measure(q.Kind.Senses.Angle); angle < 360 &&
		offset.Dot(q.Table.Heading[q.Row]) < float64(distance*geom.Direction(angle/2).X)-1e-9 {
		return false
	}
	// Across a seam, the way is seen once from each end.
	return w.Grid == nil || w.Grid.Sees(from, w.Space.Toward(from, p)) &&
		(w.Space.Edges != space.Wrap || w.Grid.Sees(w.Space.Toward(p, from), p))
}

// Senses returns what the NPC has seen and heard, or nil. For a view it is nil in the sense phase, which writes it.
func (q Questions) Senses() *ecs.Senses {
	t, row := q.Own()
	if t == nil || t.Senses == nil || q.viewDepth > 0 && q.clock.Ticking && q.clock.Phase == ecs.PhaseSense {
		return nil
	}
	return &t.Senses[row]
}

// Own returns the NPC's table and row in Ark, which for a view are not those that it is bound to.
func (q Questions) Own() (t *ecs.Table, row int) {
	if q.viewDepth > 0 {
		return q.tables.Locate(q.ID())
	}
	return q.Table, q.Row
}

// Controlled reports whether a person steers the NPC.
func (q Questions) Controlled() bool {
	_, controlled := q.controls.ByNPC[q.ID()]
	return controlled
}
