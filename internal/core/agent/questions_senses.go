package agent

import (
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
	if !(distance <= q.Kind.Senses.Range.Number(&q.Env)) {
		return false
	}
	if angle := q.Measure(q.Kind.Senses.Angle); angle < 360 &&
		offset.Dot(q.Table.Heading[q.Row]) < float64(distance*q.cone.cosine(angle))-1e-9 {
		return false
	}
	return q.World.Grid == nil || q.HasSightLine(k, p)
}

// HasJustSeen tells from the NPC's sightings whether it sees any of a group, if they can tell: the group is some whole kinds
// of NPC, and nothing that sight depends on has changed since the sense phase.
func (q Questions) HasJustSeen(g *model.Group) (sees, known bool) {
	k := q.Kind
	if q.Table.Senses == nil || g.Where != nil || g.By != nil || g.HasPlaces() || len(g.Around) > 0 || !k.Remembers() || k.Lags() ||
		!k.Senses.Range.Shared() || !k.Senses.Angle.Shared() || q.viewDepth > 0 || q.Imagined != nil || q.tuning.NoShortcuts ||
		!q.clock.Ticking || q.clock.Disturbed || q.Phase != ecs.PhaseThink && q.Phase != ecs.PhaseNeeds {
		return false, false
	}
	for _, other := range g.Kinds {
		if other.Thing != nil || !k.Reads[other.Index].Sight {
			return false, false
		}
	}
	for _, s := range q.Table.Senses[q.Row].Seen {
		if s.Tick == q.Now && slices.Contains(g.Kinds, q.KindOf(s.ID)) {
			return true, true
		}
	}
	return false, true
}

// cone keeps the cosine of half the last angle of sight, which is most often the next one too.
type cone struct{ angle, kept float64 }

func (c *cone) cosine(angle float64) float64 {
	if angle != c.angle || c.kept == 0 {
		*c = cone{angle, geom.Direction(angle / 2).X}
	}
	return c.kept
}

// HasSightLine is [Questions.SeesOneOf] at any range and angle, in a world with a grid.
func (q Questions) HasSightLine(k *model.Kind, p geom.Vec) bool {
	return q.isLineClear(q.Position(), q.Grid(), q.nearestSide(k, p, q.Position()))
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
