package scene

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/maps"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/systems/nav"
)

// leastLength is the smallest side of a world or of a cell.
const leastLength = 0.001

func (l *loader) readWorld(size, ground *node) {
	l.Size, l.sized = geom.V(100, 100), true
	if size != nil {
		v, ok := l.numbers(size, "size", "[width, height]")
		if ok && min(v[0], v[1]) < leastLength {
			l.errorf(size.pos, "the width and height in size must be above 0 (at least %v)", leastLength)
		} else if ok {
			l.Size = geom.V(v[0], v[1])
		}
		l.sized = l.Size == geom.V(v[0], v[1])
	}
	if !l.readMap(ground) {
		l.sized = false
	} else if l.Map != nil {
		l.Cell = l.tile / float64(l.Map.Detail)
		covered := geom.V(float64(l.Map.Figures.Width), float64(l.Map.Figures.Height)).Scale(l.tile)
		if size != nil && l.sized && l.Size.Dist(covered) > l.tile/1000 {
			l.errorf(size.pos, "size is [%v, %v], but the map is %.6g by %.6g; leave size out", l.Size.X, l.Size.Y, covered.X, covered.Y)
		}
		l.Size, l.sized = covered, true
	}
}

// readMap reports false if there is meant to be a map, and it could not be made.
func (l *loader) readMap(n *node) bool {
	f, ok := l.fields(n, mapKeys)
	l.Cell = l.within(f.get("cell"), "cell", leastLength, maps.MaxNumber/maps.MaxSide, 1)
	l.Grid = l.boolean(f.get("grid"), "grid")
	l.tile, l.wallsListed = l.Cell, f.get("walls") != nil
	options := maps.Options{
		MaxCells: l.Limits.Cells, Format1: l.format1, Detail: l.whole(f.get("detail"), "detail", 1, maps.MaxDetail, 0),
		Walls: l.mapNames(f.get("walls"), "walls"), WallsListed: l.wallsListed, Ignore: l.mapNames(f.get("ignore"), "ignore"),
	}
	if level := f.get("level"); level != nil {
		options.Level = maps.Name{Pos: level.pos, Text: l.text(level, "level")}
	}
	for _, entry := range l.entries(f.get("terrain"), "terrain") {
		if len(options.Terrains) == maps.MaxTerrains {
			l.errorf(entry.keyPos, "there are more than the limit of %d terrains", maps.MaxTerrains)
			return false
		}
		options.Terrains = append(options.Terrains, l.readTerrain(entry))
	}
	var problems problem.List
	switch rows, file := f.get("rows"), f.get("file"); {
	case l.bareMap:
		l.Map, problems = maps.Read(l.files, l.File, problem.Pos{}, options)
	case rows != nil && file != nil:
		l.errorf(file.keyPos, "the map has both rows and a file; keep one of them")
	case rows != nil:
		if lines, ok := l.readRows(rows); ok {
			l.Map, problems = maps.FromRows(lines, rows.keyPos, options)
		}
	case file != nil:
		if name := l.text(file, "file"); name != "" {
			l.Map, problems = maps.Read(l.files, source.Resolve(l.File, name), file.pos, options)
		}
	default:
		for _, item := range f.items {
			if item.key != "cell" && item.key != "grid" && (item.key != "terrain" || len(options.Terrains) > 0) {
				l.errorf(item.keyPos, "the map has %s but no cells; give it rows or a file", item.key)
				return false
			}
		}
		return ok
	}
	l.problems = append(l.problems, problems...)
	return l.Map != nil
}

// mapNames reads a list of names in the map, or one name.
func (l *loader) mapNames(n *node, what string) []maps.Name {
	items := []*node{n}
	if n == nil || n.kind != scalar {
		items = l.list(n, what)
	}
	if len(items) > maps.MaxTerrains {
		l.errorf(n.keyPos, "%s has more than the limit of %d names", what, maps.MaxTerrains)
		return nil
	}
	var names []maps.Name
	for _, item := range items {
		if text := l.text(item, "a name in "+what); text != "" {
			names = append(names, maps.Name{Pos: item.pos, Text: text})
		}
	}
	return names
}

func (l *loader) readRows(n *node) ([]maps.Row, bool) {
	var rows []maps.Row
	if n.kind == list {
		for _, item := range n.items {
			if item.kind != scalar {
				l.errorf(item.pos, "a row must be text, not %s; put it in quotes", item.describe())
				return nil, false
			}
			rows = append(rows, maps.Row{Pos: item.pos, Text: item.text})
		}
		return rows, true
	}
	if n.kind != scalar || !n.block && strings.Contains(strings.TrimSpace(n.text), " ") {
		l.errorf(n.keyPos, `write "rows: |", with the bar, and then each row on its own line, indented`)
		return nil, false
	}
	if strings.Count(n.text, "\n") > 2*maps.MaxSide {
		l.errorf(n.keyPos, "the map has more than the limit of %d rows", maps.MaxSide)
		return nil, false
	}
	at := n.pos
	for line := range strings.Lines(n.text) {
		if rows = append(rows, maps.Row{Pos: at, Text: line}); n.block {
			at.Line++
		}
	}
	return rows, true
}

func (l *loader) readTerrain(n *node) maps.Terrain {
	f, _ := l.fields(n, terrainKeys)
	t := maps.Terrain{
		Pos: n.keyPos, Key: n.key,
		Name:    l.text(f.get("name"), "name"),
		Cost:    l.positive(f.get("cost"), "cost", 0),
		Speed:   l.positive(f.get("speed"), "speed", 0),
		Blocked: l.boolean(f.get("blocked"), "blocked"),
		Opacity: l.opacity(f.get("opaque")),
		Color:   l.color(f.get("color")),
	}
	if f.get("blocked") != nil && t.Cost == 0 {
		t.Cost = 1 // so that "blocked: false" opens what is a wall by default
	}
	return t
}

func (l *loader) opacity(n *node) nav.Opacity {
	if n == nil {
		return nav.OpaqueIfBlocked
	}
	return nav.OpacityOf(l.boolean(n, "opaque"))
}

func (l *loader) openTo(n *node) []Tag { return l.nameList(n, "open_to", "a name in open_to") }

func (l *loader) readObstacle(n *node) {
	f, ok := l.fields(n, obstacleKeys)
	if !ok {
		return
	}
	o := Obstacle{Pos: n.pos, Cost: l.positive(f.get("cost"), "cost", 0), When: l.single(f.get("when"), "when"), Color: l.color(f.get("color"))}
	o.Terrain, o.Opacity, o.OpenTo = l.text(f.get("terrain"), "terrain"), l.opacity(f.get("opaque")), l.openTo(f.get("open_to"))
	if blocked := f.get("blocked"); l.boolean(blocked, "blocked") {
		o.Cost = 0
	} else if blocked != nil && (o.Terrain != "" || o.Opacity == nav.Opaque) {
		o.Cost = cmp.Or(o.Cost, 1)
	} else if blocked != nil && f.get("cost") == nil {
		l.errorf(blocked.pos, "an obstacle that is not blocked needs a cost")
	}
	if o.Shape, ok = l.readShape(n, f); !ok {
		return
	}
	if bounds := o.Shape.Bounds(); l.sized && (bounds.Max.X < 0 || bounds.Max.Y < 0 || bounds.Min.X > l.Size.X || bounds.Min.Y > l.Size.Y) {
		l.errorf(n.pos, "this obstacle is off the map, which runs from (0, 0) to (%.6g, %.6g)", l.Size.X, l.Size.Y)
	}
	l.Obstacles = append(l.Obstacles, o)
}

func (l *loader) readShape(n *node, f fields) (geom.Shape, bool) {
	switch rect, circle, polygon := f.get("rect"), f.get("circle"), f.get("polygon"); {
	case rect != nil && circle == nil && polygon == nil:
		return l.rect(rect, "rect")
	case rect == nil && circle != nil && polygon == nil:
		v, ok := l.numbers(circle, "circle", "[x, y, radius]")
		if ok && v[2] <= 0 {
			l.errorf(circle.pos, "a circle's radius must be above 0, not %v", v[2])
		}
		return geom.Circle{Center: geom.V(v[0], v[1]), Radius: v[2]}, ok && v[2] > 0
	case rect == nil && circle == nil && polygon != nil:
		corners, ok := l.points(polygon, "polygon", 3)
		return geom.Polygon(corners), ok
	}
	l.errorf(n.pos, "an obstacle needs exactly one of rect, circle and polygon")
	return nil, false
}

// points reads a list of at least least points.
func (l *loader) points(n *node, what string, least int) ([]geom.Vec, bool) {
	if n.kind != list || len(n.items) < least || n.items[0].kind == scalar {
		l.errorf(n.pos, "%s must be a list of at least %d points, as in [[0, 0], [4, 0], [4, 3]]", what, least)
		return nil, false
	}
	before := l.errors
	points := make([]geom.Vec, len(n.items))
	for i, item := range n.items {
		points[i], _ = l.point(item, "a point")
	}
	return points, l.errors == before
}

// gridSize returns the columns and rows that cover the world. They may be too many for an int.
func (s *Scene) gridSize() (width, height float64) {
	const slack = 1e-6 // 0.9 / 0.3 is a little over 3
	return max(math.Ceil(s.Size.X/s.Cell-slack), 1), max(math.Ceil(s.Size.Y/s.Cell-slack), 1)
}

// gridExcess describes the grid that a scene without a map would need, if that is too large.
func (s *Scene) gridExcess() string {
	width, height := s.gridSize()
	if s.Map != nil || width*height <= float64(s.Limits.Cells) && max(width, height) <= maps.MaxSide {
		return ""
	}
	return fmt.Sprintf("a grid of %.0f by %.0f cells, but limits.cells is %d, and a side may have %d; choose larger cells, as in map: { cell: %.0f }",
		width, height, s.Limits.Cells, maps.MaxSide, math.Ceil(max(s.Size.X, s.Size.Y)/math.Floor(math.Sqrt(float64(s.Limits.Cells)))))
}

// maxObstacleWork caps the work of drawing the obstacles: the cells in each one's bounds, and its corners once a row.
const maxObstacleWork = 1 << 29

// checkGridSize reports a grid that is too much work to make. blame is the key that is likely to be the cause.
func (l *loader) checkGridSize(blame *node) {
	if len(l.Obstacles)+len(l.Ground) == 0 || !l.sized {
		return
	}
	if excess := l.gridExcess(); excess != "" {
		users := "obstacles"
		if len(l.Obstacles) == 0 {
			users = "ground values"
		}
		l.errorf(blame.keyPos, "the %s need %s", users, excess)
		return
	}
	world, work := geom.Rect{Max: l.Size}, 0.0
	for _, o := range l.Obstacles {
		bounds := o.Shape.Bounds()
		cells := world.Clamp(bounds.Max).Sub(world.Clamp(bounds.Min)).Scale(1 / l.Cell).Add(geom.V(1, 1))
		if polygon, ok := o.Shape.(geom.Polygon); ok {
			cells.X += float64(len(polygon))
		}
		if work += float64(cells.X * cells.Y); work > maxObstacleWork {
			l.errorf(o.Pos, "with this one the obstacles cover more than the limit of %d cells; use fewer, or larger cells", maxObstacleWork)
			return
		}
	}
}
