package scene

import (
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/maps"
)

// A Tiled object is rewritten as the nodes that a scene file would have for it, so that one set of checks serves both.

// readObjects adds a Tiled map's obstacles, places and routes, and returns its NPCs for reading later.
func (l *loader) readObjects() (npcs []*node) {
	if l.Map == nil {
		return nil
	}
	for _, o := range l.Map.Objects {
		w := objectWriter{Object: o, cell: l.Cell, table: &node{pos: o.Pos, keyPos: o.Pos, key: o.Name, kind: table}}
		switch {
		case o.Class == "obstacle":
			l.addObjectObstacles(&w)
		case o.Class == "npc":
			npcs = append(npcs, w.npc())
		case o.Name == "":
			l.errorf(o.Pos, "this %s has no name; give the object one in Tiled", o.Class)
		case o.Class == "place":
			l.readPlace(w.place())
		case len(o.Points) < 2:
			l.errorf(o.Pos, "the route %q is one point; draw it as a polyline or polygon", o.Name)
		default:
			l.readRoute(w.route())
		}
	}
	return npcs
}

// objectWriter builds the table for one object.
type objectWriter struct {
	maps.Object
	cell  float64
	table *node
}

func (w *objectWriter) set(key string, value *node) {
	value.key, value.keyPos = key, value.pos
	w.table.items = append(w.table.items, value)
}

func scalarAt(at problem.Pos, text string) *node { return &node{pos: at, kind: scalar, text: text} }

// lengths returns a list of lengths in cells as one in world units.
func (w *objectWriter) lengths(cells ...float64) *node {
	n := &node{pos: w.Pos, kind: list}
	for _, length := range cells {
		n.items = append(n.items, scalarAt(w.Pos, plain(length*w.cell)))
	}
	return n
}

func (w *objectWriter) point(p geom.Vec) *node { return w.lengths(p.X, p.Y) }

func (w *objectWriter) rect(r geom.Rect) *node {
	return w.lengths(r.Min.X, r.Min.Y, r.Size().X, r.Size().Y)
}

// copyProperties sets those of the object's properties that have these names. They go before what its shape says.
func (w *objectWriter) copyProperties(names ...string) {
	for _, p := range w.Properties {
		if slices.Contains(names, p.Name) {
			w.set(p.Name, scalarAt(p.Pos, p.Value))
		}
	}
}

func (w *objectWriter) place() *node {
	w.copyProperties("kind", "capacity", "shape", "color")
	switch area := w.Area.(type) {
	case nil:
		w.copyProperties("radius")
		w.set("at", w.point(geom.Polygon(w.Points).Bounds().Center()))
	case geom.Circle:
		w.set("at", w.point(area.Center))
		w.set("radius", w.lengths(area.Radius).items[0])
	default:
		w.set("rect", w.rect(area.Bounds()))
	}
	return w.table
}

func (w *objectWriter) route() *node {
	w.copyProperties("loop", "radius")
	if w.Area != nil {
		w.set("loop", scalarAt(w.Pos, "true"))
	}
	points := &node{pos: w.Pos, kind: list}
	for _, p := range w.Points {
		points.items = append(points.items, w.point(p))
	}
	w.set("points", points)
	return w.table
}

func (w *objectWriter) npc() *node {
	own := []string{"script", "count", "heading", "capacity", "player"}
	w.copyProperties(own...)
	if w.Name != "" {
		w.set("name", scalarAt(w.Pos, w.Name))
	}
	switch {
	case w.Area == nil:
		w.set("at", w.point(w.Points[0]))
	case w.Tile:
		w.set("at", w.point(w.Area.Bounds().Center()))
	default:
		w.set("in", w.rect(w.Area.Bounds()))
	}
	values := objectWriter{table: &node{pos: w.Pos, kind: table}}
	for _, p := range w.Properties {
		if !slices.Contains(own, p.Name) {
			values.set(p.Name, scalarAt(p.Pos, p.Value))
		}
	}
	w.set("values", values.table)
	return w.table
}

func (l *loader) addObjectObstacles(w *objectWriter) {
	w.copyProperties("when", "color")
	f, _ := l.fields(w.table, obstacleKeys)
	o := Obstacle{Pos: w.Pos, Cost: w.Cost, When: l.single(f.get("when"), "when"), Color: l.color(f.get("color"))}
	for _, o.Shape = range w.shapes() {
		l.Obstacles = append(l.Obstacles, o)
	}
}

// shapes returns the object in world units. A point or a line becomes something thin, which takes the cells that it touches.
func (w *objectWriter) shapes() []geom.Shape {
	points := make(geom.Polygon, len(w.Points))
	for i, p := range w.Points {
		points[i] = p.Scale(w.cell)
	}
	switch area := w.Area.(type) {
	case geom.Circle:
		return []geom.Shape{geom.Circle{Center: area.Center.Scale(w.cell), Radius: area.Radius * w.cell}}
	case geom.Rect:
		return []geom.Shape{points.Bounds()}
	case geom.Polygon:
		return []geom.Shape{points}
	}
	thin := w.cell / 20
	if len(points) == 1 {
		return []geom.Shape{geom.Circle{Center: points[0], Radius: thin}}
	}
	var segments []geom.Shape
	for i, to := range points[1:] {
		if from := points[i]; from != to {
			side := to.Sub(from).Unit().Perp().Scale(thin)
			segments = append(segments, geom.Polygon{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)})
		}
	}
	return segments
}
