package agent

import (
	"cmp"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
)

// Viewpoint is from where a group's member is chosen, and who does not count as one.
type Viewpoint struct {
	At     geom.Vec
	Except expr.Value
	// Reach is how far away a member may be.
	Reach float64
	// Carried lets things that are being carried count too.
	Carried bool
	// nowhere is for a scene's own expressions, to which the first member stands for a group.
	nowhere bool
}

// Viewpoint returns the NPC's own.
func (q Questions) Viewpoint() Viewpoint {
	if q.Table == nil {
		return Viewpoint{nowhere: true, Reach: math.Inf(1)}
	}
	return Viewpoint{At: q.Position(), Except: q.ID().Value(), Reach: math.Inf(1)}
}

// selfIn returns the row that does not count in the copy of a kind, which must have been fetched.
func (q Questions) selfIn(k *model.Kind, from Viewpoint) int {
	if id := ecs.IDOf(from.Except); id != 0 && q.KindOf(id) == k {
		return q.Previous.Row(id)
	}
	return space.Nobody
}

// Pick returns the member of a group with the least `by`, or the nearest, among those that accept agrees to.
// Among equals the first place wins, or else the lowest id, or else the nearest point. With no such member it returns false.
func (q Questions) Pick(g *model.Group, from Viewpoint, accept func(member expr.Value) bool) expr.Value {
	w := q.World
	best, least := expr.False, 0.0
	consider := func(member expr.Value, at geom.Vec) {
		rank := w.Space.Dist(from.At, at)
		if from.nowhere {
			rank = 0
		}
		if g.By != nil {
			rank = q.about(member, g.By).Number()
		}
		if !best.Truthy() || cmp.Less(rank, least) || cmp.Compare(rank, least) == 0 && q.compareTied(member, best, from.At) < 0 {
			best, least = member, rank
		}
	}
	fits := func(member expr.Value) bool {
		return (from.Carried || q.Carrier(ecs.IDOf(member)) == 0) && q.belongs(member, g) && accept(member)
	}
	try := func(member expr.Value, at geom.Vec) {
		distance := w.Space.Dist(from.At, at)
		if g.By == nil && !from.nowhere && best.Truthy() && distance > least { // accept may be costly
			return
		}
		if member != from.Except && distance <= from.Reach && fits(member) {
			consider(member, at)
		}
	}
	for _, place := range g.Places {
		try(expr.RefOf(expr.Place, place), w.Places[place].Center)
	}
	for _, k := range g.Kinds {
		c := q.Previous.Of(k)
		if g.By != nil || from.nowhere {
			for row, identity := range c.Identity {
				if identity.ID != 0 {
					try(identity.ID.Value(), c.Position[row])
				}
			}
			continue
		}
		row := c.Index.NearestWhere(from.At, q.selfIn(k, from), from.Reach, func(row int) bool { return fits(c.Identity[row].ID.Value()) })
		if row != space.Nobody {
			consider(c.Identity[row].ID.Value(), c.Position[row])
		}
	}
	q.eachPoint(g, func(p geom.Vec) { try(expr.PointOf(p), p) })
	return best
}

// IsAtAny reports whether a chosen target is at any other member of a group, by the usual nearness.
func (q Questions) IsAtAny(who expr.Value, g *model.Group) bool {
	isAt := func(member expr.Value) bool {
		return member != who && q.IsNear(who, member, -1) && q.belongs(member, g)
	}
	if slices.ContainsFunc(g.Places, func(place int) bool { return isAt(expr.RefOf(expr.Place, place)) }) {
		return true
	}
	atPoint := false
	q.eachPoint(g, func(p geom.Vec) { atPoint = atPoint || isAt(expr.PointOf(p)) })
	return atPoint || slices.ContainsFunc(g.Kinds, func(k *model.Kind) bool {
		c, reach := q.Previous.Of(k), q.RadiusOf(who)+q.widest(k)+Touching
		return c.Index.NearestWhere(q.Locate(who), space.Nobody, reach, func(row int) bool { return isAt(c.Identity[row].ID.Value()) }) != space.Nobody
	})
}

// about evaluates a group's `where` or `by`, with `it` standing for a member.
func (q Questions) about(member expr.Value, x *expr.Expr) expr.Value {
	q.enterGroup(x.Pos)
	outer := q.Locals[0]
	q.Locals[0] = member
	v := x.Value(&q.Env)
	q.Locals[0] = outer
	q.groupDepth--
	return v
}

// enterGroup raises groupDepth, which the caller lowers again.
func (q Questions) enterGroup(at expr.Pos) {
	if q.groupDepth++; q.groupDepth > maxReadDepth {
		expr.Fail(at, "this group depends on itself")
	}
}

func (q Questions) belongs(member expr.Value, g *model.Group) bool {
	return g.Where == nil || q.about(member, g.Where).Truthy()
}

// IsMember reports whether a place, a point or a living NPC belongs to a group.
func (q Questions) IsMember(member, group expr.Value) bool {
	g := q.Scene.Groups[group.Index()]
	return q.Env.Current(member).Truthy() && (member.Type() != expr.Point || q.ListsPoint(g, member.Point())) && q.belongs(member, g)
}

// Members appends the members of a group, in order of id, and then its points in row order. The NPC itself is among them, if it belongs.
func (q Questions) Members(into []expr.Value, group expr.Value) []expr.Value {
	g, start := q.Scene.Groups[group.Index()], len(into)
	q.eachMember(g, func(member expr.Value) { into = append(into, member) })
	points := start + slices.IndexFunc(into[start:], func(member expr.Value) bool { return member.Type() == expr.Point })
	if points < start {
		points = len(into)
	}
	if len(g.Kinds) > 1 {
		slices.SortFunc(into[start:points], expr.Compare)
	}
	slices.SortFunc(into[points:], compareRows)
	return into
}

func (q Questions) eachMember(g *model.Group, visit func(member expr.Value)) {
	for _, place := range g.Places {
		if member := expr.RefOf(expr.Place, place); q.belongs(member, g) {
			visit(member)
		}
	}
	for _, k := range g.Kinds {
		for _, identity := range q.Previous.Of(k).Identity {
			if member := identity.ID.Value(); identity.ID != 0 && q.belongs(member, g) {
				visit(member)
			}
		}
	}
	q.eachPoint(g, func(p geom.Vec) {
		if member := expr.PointOf(p); q.belongs(member, g) {
			visit(member)
		}
	})
}

// Count returns the number of a group's members, the NPC itself included.
func (q Questions) Count(g *model.Group) int {
	count := 0
	if g.Where != nil || len(g.Around) > 0 {
		q.eachMember(g, func(expr.Value) { count++ })
		return count
	}
	for _, k := range g.Kinds {
		c := q.Previous.Of(k)
		count += c.Len() - c.Removed
	}
	return count + len(g.Places)
}

// CountWithin returns the number of a group's other members within a radius of the NPC.
func (q Questions) CountWithin(g *model.Group, radius float64) int {
	from, count := q.Viewpoint(), 0
	from.Reach, from.Carried = radius, true
	if g.Where != nil || len(g.Places)+len(g.Around) > 0 {
		q.Pick(g, from, func(expr.Value) bool { count++; return false }) // refusing each makes Pick try them all
		return count
	}
	for _, k := range g.Kinds {
		c := q.Previous.Of(k)
		count += c.Index.Count(from.At, q.selfIn(k, from), radius)
	}
	return count
}
