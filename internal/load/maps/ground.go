package maps

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// Property is one of the custom properties that Tiled lets a thing have.
type Property struct {
	// Pos is in the file that sets it, to which a path in Value is relative.
	Pos problem.Pos
	// Value is text whatever the property's type. A colour is written #RRGGBB.
	Name, Value string
}

// properties returns e's own properties, without those that are left empty or hold a whole class.
func properties(e *element) []Property {
	holder := e.child("properties")
	if holder == nil {
		return nil
	}
	var list []Property
	for _, p := range holder.children {
		value := strings.TrimSpace(cmp.Or(p.get("value"), string(p.text)))
		if p.get("type") == "color" && len(value) == len("#AARRGGBB") {
			value = "#" + value[3:]
		}
		if value != "" {
			list = append(list, Property{p.pos, p.get("name"), value})
		}
	}
	return list
}

// terrainOf returns what the properties blocked, cost and speed say. It is the zero value if they say nothing.
func (r *tiled) terrainOf(properties []Property) Terrain {
	var t Terrain
	open := false
	for _, p := range properties {
		switch p.Name {
		case "blocked":
			blocked, err := strconv.ParseBool(p.Value)
			if err != nil {
				r.errorf(p.Pos, "blocked must be true or false, not %.20q", p.Value)
			}
			t.Blocked, open = blocked, !blocked
		case "cost":
			if t.Cost = r.parseNumber(p.Value, p.Name, p.Pos); t.Cost <= 0 {
				r.errorf(p.Pos, "cost must be above 0, not %.20s; for a wall, set blocked to true", p.Value)
			}
		case "speed":
			// Games use this name for much else, so anything but a pace is left alone.
			if speed, err := strconv.ParseFloat(p.Value, 64); err == nil && speed > 0 && speed <= MaxNumber {
				t.Speed = speed
			}
		}
	}
	if open && t.Cost == 0 {
		t.Cost = 1
	}
	return t
}

// listed returns the scene's terrain for the first of keys that it lists, or the zero value.
func (r *tiled) listed(keys ...string) Terrain {
	for _, key := range keys {
		if terrain, ok := r.byKey[key]; ok {
			return terrain
		}
	}
	return Terrain{}
}

// groundOf returns the terrain that a tile makes in a layer, or false if it is only decoration.
func (r *tiled) groundOf(t tile, l *layer) (Terrain, bool) {
	own := r.listed(t.class).over(t.terrain)
	terrain := own.over(r.listed(l.keys...).over(l.terrain))
	if terrain == (Terrain{}) {
		return terrain, false
	}
	if terrain.Key == "" {
		terrain.Key, terrain.Pos = cmp.Or(t.class, l.keys[0]), l.pos
	}
	return terrain.complete(), true
}

// layGround fills in the map's cells. Each takes the terrain of its topmost tile that is not only decoration.
func (r *tiled) layGround(m *Map, origin image.Point) {
	const decoration = -1
	r.checkListed()
	m.Cells = make([]uint16, m.Width*m.Height)
	m.Terrains = []Terrain{Terrain{Pos: m.Pos}.complete()}
	indexOf := func(g gid, l *layer, at problem.Pos) int {
		ref := findTile(r.tilesets, g)
		if ref.set == nil {
			r.warnf(at, "tile %d belongs to no tileset; add the tileset to the map", g)
		}
		terrain, ok := r.groundOf(ref.details(), l)
		if !ok {
			return decoration
		}
		if i := slices.IndexFunc(m.Terrains, func(t Terrain) bool { t.Pos = terrain.Pos; return t == terrain }); i >= 0 {
			return i
		}
		if len(m.Terrains) == MaxTerrains {
			r.errorf(at, "the map has more than the limit of %d terrains; use fewer classes and costs", MaxTerrains)
			return decoration
		}
		m.Terrains = append(m.Terrains, terrain)
		return len(m.Terrains) - 1
	}
	for _, l := range r.layers {
		shift := image.Pt(nearestCell(l.offset.X, r.tileWidth), nearestCell(l.offset.Y, r.tileHeight)).Sub(origin)
		known := map[gid]int{}
		for _, c := range l.chunks {
			for cell, g := range c.tiles {
				index, ok := known[g.plain()]
				if !ok {
					if !r.spend(c.pos, 1) {
						return
					}
					index = indexOf(g.plain(), l, c.pos)
					known[g.plain()] = index
				}
				if cell = cell.Add(shift); index != decoration && cell.In(image.Rect(0, 0, m.Width, m.Height)) {
					m.Cells[cell.Y*m.Width+cell.X] = uint16(index)
				}
			}
		}
	}
}

func nearestCell(pixels float64, tileSize int) int {
	return int(min(max(math.Round(pixels/float64(tileSize)), -MaxNumber), MaxNumber))
}

// checkListed reports the scene's terrains that are no tile's class and no layer's name.
func (r *tiled) checkListed() {
	known := map[string]bool{}
	for _, l := range r.layers {
		for _, key := range l.keys {
			known[key] = true
		}
	}
	seen := map[*tileset]bool{}
	for _, use := range r.tilesets {
		if !seen[use.set] {
			seen[use.set] = true
			for _, t := range use.set.tiles {
				known[t.class] = true
			}
		}
	}
	delete(known, "")
	for _, terrain := range r.options.Terrains {
		if !known[terrain.Key] && len(r.problems) < mostProblems {
			r.errorf(terrain.Pos, "the map has no tile class or layer called %q%s", terrain.Key, problem.Suggest(terrain.Key, slices.Collect(maps.Keys(known))))
		}
	}
}
