package agent

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
)

// Sees reports whether a point is within the NPC's range and cone, with nothing opaque between.
func (q Questions) Sees(p geom.Vec) bool { return q.SeesOneOf(nil, p) }

// SeesTarget is [Questions.Sees] for a chosen target.
func (q Questions) SeesTarget(target expr.Value) bool {
	return q.SeesOneOf(q.thingKind(target), q.Locate(target))
}

// SeesOneOf is [Questions.Sees] for a member of a kind, which may be nil, at a point.
func (q Questions) SeesOneOf(k *model.Kind, p geom.Vec) bool {
	offset := q.World.Space.Offset(q.Position(), p)
	distance := offset.Len()
	return distance <= q.Kind.Senses.Range.Number(&q.Env) && q.Cone().Holds(offset, distance) && (q.World.Grid == nil || q.HasSightLine(k, p))
}

// Cone is the directions in which an NPC can see.
type Cone struct {
	heading geom.Vec
	cosine  float64 // of half the angle; far below -1 for all round
}

// Cone returns the NPC's.
func (q Questions) Cone() Cone {
	if angle := q.Measure(q.Kind.Senses.Angle); angle != q.cone.angle || q.cone.cosine == 0 {
		if q.cone.angle, q.cone.cosine = angle, -2; angle < 360 {
			q.cone.cosine = geom.Direction(angle / 2).X
		}
	}
	if q.cone.cosine < -1 {
		return Cone{cosine: q.cone.cosine}
	}
	return Cone{q.Table.Heading[q.Row], q.cone.cosine}
}

// Holds reports whether an offset from the NPC, which has that length, is in the cone.
func (c Cone) Holds(offset geom.Vec, distance float64) bool {
	return !(offset.Dot(c.heading) < float64(distance*c.cosine)-1e-9)
}

// Cover returns a circle round the part of the cone that is within a range, for an NPC at the origin.
func (c Cone) Cover(reach float64) geom.Circle {
	const margin = 1e-4 // for the allowance in Holds
	switch {
	case !(c.cosine > 0 && reach <= ecs.Largest):
		return geom.Circle{Radius: reach}
	case c.cosine < math.Sqrt2/2: // the two far corners span it
		return geom.Circle{Center: c.heading.Scale(reach * c.cosine), Radius: float64(reach*(math.Sqrt(1-float64(c.cosine*c.cosine))+margin)) + margin}
	}
	radius := reach / (2 * c.cosine)
	return geom.Circle{Center: c.heading.Scale(radius), Radius: float64(radius*(1+margin)) + margin}
}

// HasJustSeen tells from the NPC's sightings whether it sees any of a group, if they can tell: they cover the group,
// and nothing that sight depends on has changed since the sense phase.
func (q Questions) HasJustSeen(g *model.Group) (sees, known bool) {
	if q.Table.Senses == nil || !slices.Contains(q.Kind.RecordsSightOf, g) || q.viewDepth > 0 || q.Imagined != nil || q.tuning.NoShortcuts ||
		!q.clock.Ticking || q.clock.Disturbed || q.Phase != ecs.PhaseThink && q.Phase != ecs.PhaseNeeds {
		return false, false
	}
	for _, s := range q.Table.Senses[q.Row].Seen {
		if s.Tick == q.Now && slices.Contains(g.Kinds, q.KindOf(s.ID)) {
			return true, true
		}
	}
	return false, true
}

// HasSightLine is [Questions.SeesOneOf] at any range and angle, in a world with a grid.
func (q Questions) HasSightLine(k *model.Kind, p geom.Vec) bool {
	from := q.Position()
	if k != nil && k.CanBlock() {
		p = q.nearestSide(k, p, from)
	}
	return q.isLineClear(from, q.Grid(), p)
}

// IsClear implements [ecs.Questions].
func (q Questions) IsClear(from, to expr.Value) bool {
	if q.World.Grid == nil {
		return true
	}
	a, b, own := q.Locate(from), q.Locate(to), q.World.Grid.Sight()
	if id := ecs.IDOf(from); id != 0 && !id.IsThing() {
		own = q.GridOf(id)
	}
	a = q.nearestSide(q.thingKind(from), a, b)
	return q.isLineClear(a, own, q.nearestSide(q.thingKind(to), b, a))
}

// thingKind returns the kind of a chosen target that is a thing, and else nil.
func (q Questions) thingKind(target expr.Value) *model.Kind {
	if id := ecs.IDOf(target); id.IsThing() {
		return q.KindOf(id)
	}
	return nil
}

// nearestSide returns the point by which a member of a kind, which may be nil, is seen: where it is, or for a thing
// that can block, its side that is nearest to the eye.
func (q Questions) nearestSide(k *model.Kind, at, eye geom.Vec) geom.Vec {
	if k == nil || !k.CanBlock() {
		return at
	}
	sight := q.World.Grid.Sight()
	return sight.Snap(k.Thing.Bounds(at)).Grow(sight.CellSize() / 1000).Clamp(q.World.Space.Toward(at, eye))
}

// isLineClear reports whether nothing opaque is between two points. The cell of the first does not count, if it is open on the grid own.
func (q Questions) isLineClear(from geom.Vec, own *nav.Grid, p geom.Vec) bool {
	w, sight := q.World, q.World.Grid.Sight()
	if own != sight && sight.Blocked(from) && !own.Blocked(from) {
		to := w.Space.Toward(from, p)
		if from = sight.LeaveCell(from, to); from == to {
			return true
		}
	}
	if w.Space.Edges != space.Wrap {
		return sight.Sees(from, p)
	}
	// Across a seam, the way is seen once from each end.
	return sight.Sees(from, w.Space.Toward(from, p)) && sight.Sees(w.Space.Toward(p, from), p)
}

// Senses returns what the NPC has seen and heard, or nil. For a view it is nil in the sense phase, which writes it.
func (q Questions) Senses() *ecs.Senses {
	t, row := q.Own()
	if t == nil || t.Senses == nil || q.viewDepth > 0 && q.clock.Ticking && q.clock.Phase == ecs.PhaseSense {
		return nil
	}
	return &t.Senses[row]
}

// Arrived returns the first message of a name, or with "" of any, that reaches the NPC in this tick, or nil.
func (q Questions) Arrived(name string) *ecs.Message {
	if senses := q.Senses(); senses != nil {
		for _, letter := range senses.Inbox {
			if letter.Tick == q.Now && (name == "" || letter.Message.Name == name) {
				return letter.Message
			}
		}
	}
	return nil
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
