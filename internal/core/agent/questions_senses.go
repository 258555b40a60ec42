package agent

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
)

// Sees reports whether a point is within the NPC's range and cone, with nothing opaque between.
func (q Questions) Sees(p geom.Vec) bool { return q.SeesOneOf(nil, p) }

// SeesTarget is [Questions.Sees] for a chosen target.
func (q Questions) SeesTarget(target expr.Value) bool {
	var k *model.Kind
	if id := ecs.IDOf(target); id.IsThing() {
		k = q.KindOf(id)
	}
	return q.SeesOneOf(k, q.Locate(target))
}

// SeesOneOf is [Questions.Sees] for a member of a kind, which may be nil, at a point.
func (q Questions) SeesOneOf(k *model.Kind, p geom.Vec) bool {
	offset := q.World.Space.Offset(q.Position(), p)
	distance := offset.Len()
	if !(distance <= q.Kind.Senses.Range.Number(&q.Env)) {
		return false
	}
	if angle := q.Measure(q.Kind.Senses.Angle); angle < 360 &&
		offset.Dot(q.Table.Heading[q.Row]) < float64(distance*geom.Direction(angle/2).X)-1e-9 {
		return false
	}
	return q.World.Grid == nil || q.HasSightLine(k, p)
}

// HasSightLine is [Questions.SeesOneOf] at any range and angle, in a world with a grid. A thing that can block is seen by its nearest side.
// The cell that the NPC is in does not count, if its body can be there.
func (q Questions) HasSightLine(k *model.Kind, p geom.Vec) bool {
	w, sight, from := q.World, q.World.Grid.Sight(), q.Position()
	if k != nil && k.CanBlock() {
		eye := w.Space.Toward(p, from)
		p = sight.Snap(k.Thing.Bounds(p)).Grow(sight.CellSize() / 1000).Clamp(eye)
	}
	if own := q.Grid(); own != sight && sight.Blocked(from) && !own.Blocked(from) {
		to := w.Space.Toward(from, p)
		if from = sight.LeaveCell(from, to); from == to {
			return true
		}
	}
	// Across a seam, the way is seen once from each end.
	return sight.Sees(from, w.Space.Toward(from, p)) && (w.Space.Edges != space.Wrap || sight.Sees(w.Space.Toward(p, from), p))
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
