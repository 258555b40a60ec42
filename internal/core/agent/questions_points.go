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

// This file has the members of a group that `around` lists.

// nestedArounds is how many times `limits.around` an `around` may try, with those that its `where` and `by` ask about.
const nestedArounds = 20

// disc returns what an `around` covers now, and false if its target is gone.
func (q Questions) disc(around *model.Around) (geom.Circle, bool) {
	q.enterGroup(around.Pos)
	center, radius := q.Choose(around.Center.Target(&q.Env), false, around.Pos), q.Measure(around.Radius)
	q.groupDepth--
	if err := q.Scene.AroundError(radius); err != nil {
		panic(around.Pos.PassedLimit(err.Error()))
	}
	if !center.Truthy() {
		return geom.Circle{}, false
	}
	return geom.Circle{Center: q.Locate(center), Radius: radius}, true
}

// covers allows for rounding, so that a centre which lies on the rim counts with cells of any size.
func (q Questions) covers(disc geom.Circle, p geom.Vec) bool {
	return q.World.Space.Dist(disc.Center, p) <= disc.Radius+1e-9
}

// fitsAt reports whether the NPC's body, which has that radius, can stand at a point.
func (q Questions) fitsAt(p geom.Vec, radius float64) bool {
	confined, _ := q.World.Space.Confine(p, geom.Vec{}, radius)
	grid := q.Grid()
	return confined.Dist(p) <= 1e-9 && (grid == nil || grid.Fits(p, radius))
}

// ListsPoint reports whether the centre of a cell is among those that a group lists, whatever its `where` says.
func (q Questions) ListsPoint(g *model.Group, p geom.Vec) bool {
	return slices.ContainsFunc(g.Around, func(around *model.Around) bool {
		disc, ok := q.disc(around)
		return ok && q.covers(disc, p) && q.fitsAt(p, q.Radius())
	})
}

// EachMemberPoint calls visit for those of a group's members that are points.
func (q Questions) EachMemberPoint(g *model.Group, visit func(member expr.Value)) {
	q.eachPoint(g, func(p geom.Vec) {
		if member := expr.PointOf(p); q.belongs(member, g) {
			visit(member)
		}
	})
}

// eachPoint calls visit once for each point that a group lists, whatever its `where` says.
func (q Questions) eachPoint(g *model.Group, visit func(p geom.Vec)) {
	if len(g.Around) == 0 {
		return
	}
	worker := q.Worker
	if worker.arounds == 0 {
		worker.pointsTried = 0
	}
	worker.arounds++
	defer func() { worker.arounds-- }()
	var room [4]geom.Circle
	earlier, radius := room[:0], q.Radius()
	for _, around := range g.Around {
		disc, ok := q.disc(around)
		if !ok {
			continue
		}
		cells, world := q.Scene.Cells(), q.World.Space
		columns, rows := spanOf(disc.Center.X, disc.Radius, world.Size.X, cells, world.Edges), spanOf(disc.Center.Y, disc.Radius, world.Size.Y, cells, world.Edges)
		q.countPoints(columns.count*rows.count, around.Pos)
		for y := range rows.count {
			for x := range columns.count {
				p := cells.Center(columns.cell(x), rows.cell(y))
				isEarlier := func(other geom.Circle) bool { return q.covers(other, p) }
				if q.covers(disc, p) && !slices.ContainsFunc(earlier, isEarlier) && q.fitsAt(p, radius) {
					visit(p)
				}
			}
		}
		earlier = append(earlier, disc)
	}
}

// countPoints ends a search in which one `around` is asked about for each point of another, before it takes for ever.
func (q Questions) countPoints(count int, at expr.Pos) {
	if q.Worker.pointsTried += count; q.Worker.pointsTried > nestedArounds*q.Scene.Limits.Around {
		expr.Fail(at, "this around is worked out again for each point of another, and together they pass %d times the limit of %d cells (limits: around); "+
			"keep its choice in a var, or give them smaller radii", nestedArounds, q.Scene.Limits.Around)
	}
}

// span is some columns, or rows, in a run. Unless period is 0, the run goes on at 0 after so many.
type span struct{ first, count, period int }

func (s span) cell(i int) int {
	if s.period == 0 {
		return s.first + i
	}
	return ((s.first+i)%s.period + s.period) % s.period
}

// spanOf returns the cells that may lie within a radius of a middle, along a side of the world that has that length.
func spanOf(middle, radius, length float64, cells space.Cells, edges space.Edges) span {
	if edges == space.Wrap {
		middle = math.Mod(middle, length)
		radius += 2 * cells.Size // the seam may cut a cell short
	}
	first, last := cells.At(geom.V(middle-radius, middle+radius))
	end, _ := cells.At(geom.V(length, 0))
	switch edges {
	case space.Wrap:
		return span{first, min(last-first+1, end+1), end + 1}
	case space.Wall:
		first, last = max(first, 0), min(last, end)
	}
	return span{first: first, count: max(last-first+1, 0)}
}

// compareTied orders two members of equal rank: places as the scene has them, NPCs by id, and then points, the nearest to
// a viewpoint first and else in row order. Two places compare as equal.
func (q Questions) compareTied(a, b expr.Value, from geom.Vec) int {
	switch aIsPoint, bIsPoint := a.Type() == expr.Point, b.Type() == expr.Point; {
	case aIsPoint && bIsPoint:
		return cmp.Or(cmp.Compare(q.World.Space.Dist(from, a.Point()), q.World.Space.Dist(from, b.Point())), compareRows(a, b))
	case aIsPoint:
		return 1
	case bIsPoint:
		return -1
	}
	return cmp.Compare(ecs.IDOf(a), ecs.IDOf(b))
}

// compareRows puts points in row order.
func compareRows(a, b expr.Value) int {
	return cmp.Or(cmp.Compare(a.Point().Y, b.Point().Y), cmp.Compare(a.Point().X, b.Point().X))
}
