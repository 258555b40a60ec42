package maps

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
)

// object is any object or entity, in pixels, with its template applied.
type object struct {
	// label has as classes its own or else its tile's, and in LDtk its tags after that.
	label
	id       string
	at, size geom.Vec
	degrees  float64
	shape    string     // "ellipse", "capsule", "point", "polygon", "polyline", "text", or "" for a rectangle
	points   []geom.Vec // of a polygon or polyline, from at
	tile     tileRef
	flips    gid
	hidden   bool
	opacity  float64
	// role is the [Object.Class] that an LDtk entity has, whatever its classes.
	role string
}

// roleOf returns what the object is to a scene, if that is one of roles.
func (o *object) roleOf() string { return cmp.Or(o.role, strings.ToLower(o.class())) }

// isTarget reports whether the object is a place, a route or an NPC.
func (o *object) isTarget() bool {
	return o.roleOf() != "obstacle" && slices.Contains(roles, o.roleOf())
}

// placement tells where a tile is drawn.
type placement struct {
	natural geom.Vec // the tile's size in its tileset
	box     geom.Rect
	flips   gid
}

// apply returns where a point of the tile ends up.
func (p placement) apply(point geom.Vec) geom.Vec {
	share := geom.V(point.X/p.natural.X, point.Y/p.natural.Y)
	if p.flips&flipDiagonal != 0 {
		share = geom.V(share.Y, share.X)
	}
	if p.flips&flipX != 0 {
		share.X = 1 - share.X
	}
	if p.flips&flipY != 0 {
		share.Y = 1 - share.Y
	}
	return p.box.Min.Add(stretch(share, p.box.Size()))
}

func stretch(v, by geom.Vec) geom.Vec { return geom.V(float64(v.X*by.X), float64(v.Y*by.Y)) }

// inFrame returns the tile as Tiled draws it into a rectangle: scaled, and moved by its tileset's offset, which is scaled too.
func (t tileRef) inFrame(frame geom.Rect, flips gid) placement {
	natural, room := vec(t.size()), frame.Size()
	if flips&flipDiagonal != 0 {
		room = geom.V(room.Y, room.X)
	}
	scale := geom.V(room.X/natural.X, room.Y/natural.Y)
	if t.set.keepAspect {
		scale = geom.V(min(scale.X, scale.Y), min(scale.X, scale.Y))
		room = stretch(natural, scale)
	}
	if flips&flipDiagonal != 0 {
		room = geom.V(room.Y, room.X)
	}
	corner := frame.Min.Add(frame.Size().Sub(room).Scale(0.5)).Add(stretch(t.set.offset, scale))
	return placement{natural, geom.Rect{Min: corner, Max: corner.Add(room)}, flips}
}

// inCell returns where a layer draws the tile, measured from the top left corner of its cell.
// A tile that is larger than its cell stands on the cell's bottom left corner.
func (t tileRef) inCell(g gid, grid image.Point) placement {
	if t.set == nil {
		return placement{natural: vec(grid), box: geom.Rect{Max: vec(grid)}}
	}
	size := vec(t.size())
	if t.set.fitGrid {
		size = vec(grid)
	}
	if g&flipDiagonal != 0 {
		size = geom.V(size.Y, size.X)
	}
	return t.inFrame(geom.R(0, float64(grid.Y)-size.Y, size.X, size.Y), g-g.plain())
}

// frame returns the object's rectangle, measured from o.at, before it is turned.
func (o *object) frame() geom.Rect {
	var anchor geom.Vec
	if o.tile.set != nil {
		alignment := o.tile.set.alignment
		if alignment == "" || alignment == "unspecified" {
			alignment = "bottomleft"
		}
		anchor = stretch(o.size, geom.V(fraction(alignment, "left", "right"), fraction(alignment, "top", "bottom")))
	}
	return geom.R(-anchor.X, -anchor.Y, o.size.X, o.size.Y)
}

func fraction(alignment, start, end string) float64 {
	switch {
	case strings.Contains(alignment, start):
		return 0
	case strings.Contains(alignment, end):
		return 1
	}
	return 0.5
}

// drawn returns where the object's tile is, measured as in frame.
func (o *object) drawn() placement { return o.tile.inFrame(o.frame(), o.flips) }

// inLayer turns a point that is measured as in frame into one of the object's layer.
func (o *object) inLayer(p geom.Vec) geom.Vec {
	if o.degrees != 0 {
		p = p.Rotate(geom.Direction(o.degrees))
	}
	return p.Add(o.at)
}

func corners(box geom.Rect) []geom.Vec {
	return []geom.Vec{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
}

// outlineOf returns an object's shape in the pixels of its layer.
func (r *reader) outlineOf(o *object) outline {
	const arcStep = 15 // degrees
	box := o.frame()
	if o.tile.set != nil && !r.options.Format1 {
		box = o.drawn().box
	}
	var points []geom.Vec
	switch {
	case len(o.points) > 0:
		points = o.points
	case o.shape == "point" || o.size == geom.Vec{}:
		points = []geom.Vec{{}}
	case o.shape == "ellipse":
		for degrees := 0.0; degrees < 360; degrees += arcStep {
			points = append(points, box.Center().Add(stretch(geom.Direction(degrees).Scale(0.5), o.size)))
		}
	case o.shape == "capsule":
		radius := min(o.size.X, o.size.Y) / 2
		for quarter, center := range corners(box.Grow(-radius)) {
			for degrees := 0.0; degrees <= 90; degrees += arcStep {
				points = append(points, center.Add(geom.Direction(float64(90*(quarter+2))+degrees).Scale(radius)))
			}
		}
	default:
		points = corners(box)
	}
	r.spend(o.pos, len(points))
	return outline{points, len(points) > 2 && o.shape != "polyline"}.moved(o.inLayer)
}

// outlines returns a tile's collision shapes, with each point moved from the tile's own pixels.
func (r *reader) outlines(shapes []*object, move func(geom.Vec) geom.Vec) []outline {
	var all []outline
	for _, shape := range shapes {
		if r.parts <= maxParts {
			all = append(all, r.outlineOf(shape).moved(move))
		}
	}
	return all
}

func (o outline) moved(move func(geom.Vec) geom.Vec) outline {
	o.points = slices.Clone(o.points)
	for i, p := range o.points {
		o.points[i] = move(p)
	}
	return o
}

// area returns the simplest shape that has the outline of an object, or nil for a point or a line.
func (o outline) area(of *object) geom.Shape {
	if !o.closed {
		return nil
	}
	bounds := geom.Polygon(o.points).Bounds()
	switch size := bounds.Size(); {
	case of.shape == "ellipse" && of.size.X == of.size.Y && max(size.X-size.Y, size.Y-size.X) < nudge:
		return geom.Circle{Center: bounds.Center(), Radius: o.points[0].Dist(bounds.Center())}
	case of.shape == "" && (o.points[0].X == o.points[1].X || o.points[0].Y == o.points[1].Y):
		return bounds
	}
	return geom.Polygon(o.points)
}
