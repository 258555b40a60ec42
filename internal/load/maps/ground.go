package maps

import (
	"cmp"
	"image"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// brush paints the ground that one kind of tile makes in one layer.
type brush struct {
	terrain Terrain
	// index is in the palette. It is -1 if the terrain keeps the cost of what is below, and then over has the index for each such.
	index int
	over  map[uint16]uint16
	// footprint is measured from the top left corner of the tile's place on the map.
	footprint
}

// brushKey tells a layer's brushes apart. rest is how many pixels off the map's grid the tile lies.
type brushKey struct {
	gid  gid
	rest [2]uint16 // so that the key is one word, which is quick to look up
}

// ground paints a map's cells from its layers, at any detail.
type ground struct {
	*reader
	size      image.Point // in tiles
	palette   []Terrain
	brushes   map[*layer]map[brushKey][]*brush
	obstacles []Obstacle
	// partial is set once a wall has been met that does not take whole tiles.
	partial bool
}

// layGround fills in the map's cells, and those of its obstacles.
func (r *reader) layGround(m *Map) {
	g := &ground{
		reader: r, size: r.bounds.Size(), palette: []Terrain{Terrain{Pos: m.Pos}.complete()},
		brushes: map[*layer]map[brushKey][]*brush{}, obstacles: m.Obstacles,
	}
	for i, o := range m.Obstacles {
		m.Obstacles[i].footprint = &footprint{shapes: []outline{o.outline}, clip: image.Rectangle{Max: g.size}, generous: true}
	}
	detail := max(r.options.Detail, 1)
	if !r.options.fits(g.size.X*detail, g.size.Y*detail, m.Pos, &r.problems) {
		return
	}
	m.Cells = g.paint(detail)
	if r.options.Detail == 0 && !r.failed() {
		detail, m.Cells = g.chooseDetail(m.Cells)
	}
	g.addUnusedValues()
	m.Detail, m.Width, m.Height, m.Terrains = detail, g.size.X*detail, g.size.Y*detail, g.palette
	for i := range m.Obstacles {
		m.Obstacles[i].runs = g.cover(m.Obstacles[i].footprint, detail)
	}
	blocked := 0
	for _, cell := range g.wallsOf(m.Cells, detail).cells {
		if cell == wall {
			blocked++
		}
	}
	m.Figures.Blocked, m.Figures.Detail = float64(blocked)/float64(detail*detail), detail
}

// paint returns the palette index of each cell. A cell takes the ground of its topmost tile that is not only decoration.
func (g *ground) paint(detail int) []uint16 {
	size := g.size.Mul(detail)
	cells := make([]uint16, size.X*size.Y)
	for _, l := range g.layers {
		if l.artOnly {
			continue
		}
		if g.brushes[l] == nil {
			g.brushes[l] = map[brushKey][]*brush{}
		}
		known := g.brushes[l]
		stamp := func(tile image.Point, key brushKey) bool {
			brushes, found := known[key]
			if !found {
				brushes = g.brushesFor(l, key)
				known[key] = brushes
			}
			for _, b := range brushes {
				g.apply(b, cells, size, tile.Sub(g.bounds.Min), detail)
			}
			return g.work <= maxWork && g.parts <= maxParts
		}
		if l.grid == g.tileSize && l.placed == nil {
			for i := range l.chunks {
				l.chunks[i].tiles(func(tile image.Point, id gid) bool { return stamp(tile, brushKey{gid: id}) })
			}
			continue
		}
		l.tiles(func(at image.Point, id gid) bool {
			tile := image.Pt(floorDiv(at.X, g.tileSize.X), floorDiv(at.Y, g.tileSize.Y))
			return stamp(tile, brushKey{id, [2]uint16{uint16(at.X - tile.X*g.tileSize.X), uint16(at.Y - tile.Y*g.tileSize.Y)}})
		})
	}
	return cells
}

// reach is how far, in tiles, a tile's shapes are followed from its own place.
var reach = image.Rect(-MaxSide, -MaxSide, MaxSide, MaxSide)

// apply paints one tile.
func (g *ground) apply(b *brush, cells []uint16, size, tile image.Point, detail int) {
	work := 0
	for _, each := range g.cover(&b.footprint, detail) {
		y, x0, x1 := each.y+tile.Y*detail, max(each.x0+tile.X*detail, 0), min(each.x1+tile.X*detail, size.X)
		if work++; y < 0 || y >= size.Y || x0 >= x1 {
			continue
		}
		row := cells[y*size.X+x0 : y*size.X+x1]
		for i, below := range row {
			if b.index >= 0 {
				row[i] = uint16(b.index)
			} else {
				row[i] = g.blend(b, below)
			}
		}
		work += len(row)
	}
	g.afford(work)
}

// blend returns the terrain that a brush with no cost of its own makes of another. A wall stays as it is.
func (g *ground) blend(b *brush, below uint16) uint16 {
	index, known := b.over[below]
	if !known {
		if index = below; !g.palette[below].Blocked {
			index = uint16(g.indexOf(b.terrain.over(Terrain{Cost: g.palette[below].Cost, Speed: g.palette[below].Speed, Opacity: g.palette[below].Opacity})))
		}
		b.over[below] = index
	}
	return index
}

// indexOf returns a terrain's place in the palette, where it adds it if need be.
func (g *ground) indexOf(terrain Terrain) int {
	terrain = terrain.complete()
	if i := slices.IndexFunc(g.palette, func(t Terrain) bool { t.Pos = terrain.Pos; return t == terrain }); i >= 0 {
		return i
	}
	if len(g.palette) == MaxTerrains {
		g.errorf(terrain.Pos, "the map has more than the limit of %d terrains; use fewer classes and costs", MaxTerrains)
		return 0
	}
	g.palette = append(g.palette, terrain)
	return len(g.palette) - 1
}

// tileMeaning returns what a tile means in a layer. Unless that is nothing, its terrain has a Key.
func (g *ground) tileMeaning(ref tileRef, l *layer) meaning {
	t := ref.details()
	m := g.meaningOf(g.errorf, ref.labels(), l.labels)
	if t.kind == "value" && !g.ignored(append(ref.labels(), l.labels...)...) {
		name := cmp.Or(t.name, t.classes[0])
		m.Terrain = m.over(Terrain{Pos: t.pos, Key: name, Name: t.name})
		if !m.Blocked { // editors' colours for walls are often black
			m.Color = cmp.Or(m.Color, t.color)
		}
	}
	if m.Terrain != (Terrain{}) && m.Key == "" {
		m.Key, m.Pos = cmp.Or(t.class(), l.labels[0].name), l.labels[0].pos
		if m.shapesFirst {
			m.Key = cmp.Or(t.class(), "wall")
		}
	}
	return m
}

// brushesFor returns what a tile paints in a layer, the lower first.
func (g *ground) brushesFor(l *layer, key brushKey) []*brush {
	var brushes []*brush
	at, ref := l.labels[0].pos, findTile(g.tilesets, key.gid)
	if ref.set == nil {
		g.warnf(at, "tile %d belongs to no tileset; add the tileset to the map", key.gid.plain())
	}
	t := ref.details()
	if !g.spend(at, 1+len(l.labels)+weight(t.properties)) {
		return nil
	}
	m, drawn := g.tileMeaning(ref, l), ref.inCell(key.gid, l.grid)
	place := func(p geom.Vec) geom.Vec {
		return g.inTiles(p.Add(l.offset).Add(geom.V(float64(key.rest[0]), float64(key.rest[1]))))
	}
	var shapes []*object
	var mark Mark
	if len(t.shapes) > 0 && !g.ignored(append(ref.labels(), l.labels...)...) {
		shapes, mark = g.wallShapes(t, m)
	}
	if m.Terrain != (Terrain{}) && (!m.Blocked || len(shapes) == 0) {
		// A tile that is smaller than its cell still stands for all of it.
		box := drawn.box
		if size := box.Size(); size.X < float64(l.grid.X) || size.Y < float64(l.grid.Y) {
			box = geom.Polygon{box.Min, box.Max, {}, vec(l.grid)}.Bounds()
		}
		whole := outline{corners(box), true}.moved(place)
		if g.options.Format1 {
			whole, m.Terrain = g.format1Tile(l), m.complete()
		}
		brushes = append(brushes, g.newBrush(m.Terrain, m.mark, []outline{whole}))
	}
	if len(shapes) > 0 {
		if !m.Blocked {
			m.Terrain = Terrain{Pos: at, Key: cmp.Or(t.class(), "wall"), Blocked: true, Opacity: m.Opacity}
		}
		brushes = append(brushes, g.newBrush(m.Terrain, mark, g.outlines(shapes, func(p geom.Vec) geom.Vec { return place(drawn.apply(p)) })))
	}
	return brushes
}

func (g *ground) newBrush(terrain Terrain, mark Mark, shapes []outline) *brush {
	b := &brush{terrain: terrain, index: -1, footprint: footprint{shapes: shapes, clip: reach, generous: terrain.Blocked}}
	if terrain.decided() {
		b.index = g.indexOf(terrain)
	} else {
		b.over = map[uint16]uint16{}
	}
	if terrain.Blocked {
		g.noteWall(mark)
		g.partial = g.partial || g.isPartial(&b.footprint)
	}
	return b
}

// addUnusedValues puts in the palette the IntGrid values that this level lacks, so that they can still be painted.
func (g *ground) addUnusedValues() {
	for _, l := range g.layers {
		for _, ref := range l.values {
			m := g.tileMeaning(ref, l)
			if m.Key != "" && len(g.palette) < MaxTerrains && !slices.ContainsFunc(g.palette, func(t Terrain) bool { return t.Key == m.Key }) {
				g.indexOf(m.Terrain)
			}
		}
	}
}
